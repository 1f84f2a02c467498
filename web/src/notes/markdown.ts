/** Loaded when a note is first opened. */

import MarkdownIt from "markdown-it";

// Raw HTML is off, and the library refuses links that would run a script. A picture would tell
// its host who is reading.
const markdown = new MarkdownIt({ html: false, breaks: true, linkify: true }).disable("image");

markdown.renderer.rules.link_open = (tokens, place, options, _env, renderer) => {
  tokens[place]?.attrSet("target", "_blank");
  tokens[place]?.attrSet("rel", "noopener noreferrer");
  return renderer.renderToken(tokens, place, options);
};

export function toHtml(text: string) {
  return markdown.render(text);
}
