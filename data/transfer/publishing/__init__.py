"""The static site. It reads only what `data.transfer.public` says may be published."""
