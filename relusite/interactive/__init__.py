"""What the browser calls: the console behind Run and Check, and the playground."""
