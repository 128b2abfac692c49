"""CSV, workbooks and Markdown tables as rows of cells."""
