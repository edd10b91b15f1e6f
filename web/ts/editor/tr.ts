/** The text in the page's language. Switching it makes a new editor. */
export function tr(english: string, chinese: string): string {
  return document.documentElement.lang.startsWith("zh") ? chinese : english;
}
