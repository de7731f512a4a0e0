"""From printed lines to paragraphs, without what only the printed page needs."""
