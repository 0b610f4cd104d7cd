"""What figures do when nobody says."""
