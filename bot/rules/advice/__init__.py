"""The party's plan. Treatments are played on copies with the real rules, and only the waiting is reckoned."""
