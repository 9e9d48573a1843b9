"""The odds that each hat fits each lutin."""
