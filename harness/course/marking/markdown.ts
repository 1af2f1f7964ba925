import MarkdownIt from 'markdown-it';
import { inert } from '../../core/support/text.js';

/** An image would be fetched by whoever reads it, and a heading would pass for one of the page's. */
const markdown = new MarkdownIt({ breaks: true }).disable(['image', 'heading', 'lheading']);
markdown.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);

/** A comment as HTML that is safe in any page. HTML in it stays text. */
export const commentHtml = (text: string): string =>
  markdown
    .render(inert(text))
    .replaceAll('<a href', '<a target="_blank" rel="noreferrer" href')
    .replaceAll('<pre>', '<pre tabindex="0">');
