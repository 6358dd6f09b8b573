command-status = How the bot is doing
own-id = To become one, give a curator or the bot's operator this Telegram id: <code>{ $id }</code>

status =
    Running for { $hours } h { $minutes } min (songket { $release }, { $engine }, { $mode })
    Motifs: { $motifs }, with { $pictures } pictures
    Searches in the last 24 hours: { $searches }
    Records waiting for review: { $records }
    Messages waiting for an answer: { $waiting }
    Messages set aside after failing: { $aside }
    Free disk space: { $free } MB
status-mapping = Photos whose parts are still to be mapped: { $count }
status-button-retry = Try the failed messages again
status-retrying = Messages that will be tried again within a minute: { $count }.

health-well = ✅ All is well.
health-unwritable = The home folder cannot be written to. The disk may be full.
health-disk-low = The disk is nearly full.
health-held-up = A message has been held up for a long time.
health-chore-stuck = A background chore, such as sending notices, is stuck or keeps failing.
health-unreachable = Telegram cannot be reached.
health-rival = Another copy of this bot is taking its messages. Stop one of them.
health-webhook-set = The bot polls, but Telegram sends its messages to a webhook. Set SONGKET_WEBHOOK_URL, or delete the webhook.
health-webhook-lost = The webhook was removed or replaced, perhaps by another copy of this bot. Stop that copy and restart this one.
health-undelivered = Telegram cannot deliver to the webhook. Check the proxy and its certificate.
