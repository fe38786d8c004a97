"""Troves: coins, gems, jewelry and magic, and the tables that they are rolled on."""
