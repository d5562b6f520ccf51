"""Big Blue Disk and Knight Exchange, all drawn through one text-mode layer."""
