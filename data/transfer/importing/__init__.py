"""Imports: a folder, table or export becomes a plan, and the plan is applied."""
