import type Anthropic from "@anthropic-ai/sdk";

/** Links each cited page once. A page's title is a stranger's text, so it is escaped. */
export function listSources(content: Anthropic.ContentBlock[]): string {
  const links = new Map<string, string>();
  for (const block of content) {
    for (const citation of (block.type === "text" && block.citations) || []) {
      if (!("url" in citation) || !/^https?:\/\//i.test(citation.url)) continue;
      const title = (citation.title?.trim() || citation.url).replace(/\s+/g, " ");
      const url = citation.url.replace(/[\s<>\\]/g, encodeURIComponent);
      links.set(url, `[${title.replace(/[\\[\]*_`~<]/g, "\\$&")}](<${url}>)`);
    }
  }
  return links.size > 0 ? `Sources: ${[...links.values()].join(", ")}` : "";
}

/** The addresses of all search results, cited or not. */
export function foundUrls(content: Anthropic.ContentBlock[]): { foundUrls?: string[] } {
  const urls = content.flatMap((block) =>
    block.type === "web_search_tool_result" && Array.isArray(block.content)
      ? block.content.map(({ url }) => url)
      : [],
  );
  return urls.length > 0 ? { foundUrls: [...new Set(urls)] } : {};
}
