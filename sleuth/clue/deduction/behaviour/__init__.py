"""Reading the table: an estimate that weighs what people ask and show."""
