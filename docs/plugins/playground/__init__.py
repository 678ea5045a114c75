"""The playground's mathematics. It runs in the browser; JavaScript only draws what it returns."""
