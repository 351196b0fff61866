"""A nudge for a stuck player, and how hard a level is: both from one table of deductions."""
