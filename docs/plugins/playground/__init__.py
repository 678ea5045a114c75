"""The playground. Python holds the state and does the mathematics; JavaScript draws its replies.

| Module | Job |
| :-- | :-- |
| `session` | Answers the page's requests, and keeps the undo stack |
| `state`, `data`, `recording` | The reader's work: its network, its points and its training run |
| `actions`, `edits` | Changes to that work, and to a network's weights |
| `presets`, `opening`, `chooser`, `links` | Start from a task, a saved network, a table or a link |
| `table`, `table_rows`, `table_cells`, `columns` | Read a table, and make points of its columns |
| `main_plot`, `diagram`, `readouts` | What the page shows: the picture, the network, the text |
| `exports` | The network, its code and its picture as files |
"""
