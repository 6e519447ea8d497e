"""Quiz Show: questions from a spreadsheet, a clock, teams, a big screen and 200 seats."""
