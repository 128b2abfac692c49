"""Roll tables, from a book, a spreadsheet or Markdown."""
