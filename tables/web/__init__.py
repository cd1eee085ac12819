"""What every feature's pages share: guards, rate limits, paging, books and the felt."""
