"""The period fonts. NOTICE.txt has their licences."""
