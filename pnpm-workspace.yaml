packages:
  - packages/*
  - plugins/*

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
