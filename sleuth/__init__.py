"""A detective's notebook for Clue and Désordre total !"""
