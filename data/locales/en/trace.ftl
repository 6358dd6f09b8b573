command-pola = Turn a close-up photo into a chart to weave from

trace-button = Make a chart
trace-ask = Send me a close-up of the cloth, and I will count its threads into a chart.
trace-advice =
    • Lay the cloth flat, in daylight, with no flash.
    • Come close enough to see every thread: about a hand's width of cloth.
    • Hold the phone straight above it, and tap the screen to focus.
trace-coming = One moment, I am counting the threads…
trace-no-threads = I cannot make out single threads in this photo, so I have made no chart. To try again, tap the button below.
trace-one-photo = I trace one photo at a time, so this is the first of them.
trace-enough = That is { $count } photos traced in an hour. Please try again a little later.
trace-expired = I no longer have this chart. Send the photo again with /chart.
trace-left = <b>Left</b>: your photo, straightened. <b>Right</b>: the chart, woven again.
trace-above = <b>Above</b>: your photo, straightened. <b>Below</b>: the chart, woven again.
trace-one-repeat = This is one repeat.
trace-band = <b>Band { $number } of { $count }</b>
trace-size =
    { $columns } columns by { $rows } rows, { $colours ->
        [1] one thread colour.
       *[other] { $colours } thread colours.
    }
trace-repeat-both = The repeat is { $columns } columns by { $rows } rows.
trace-repeat-across = It repeats every { $columns } columns.
trace-repeat-down = It repeats every { $rows } rows.
trace-repeat-none = No second repeat is in view.
trace-doubts =
    { $count ->
        [1] I doubt one place. The pattern sheet marks it with “?”.
       *[other] I doubt { $count } places. The pattern sheet marks them with “?”.
    }
trace-check = Compare it with the cloth before you weave.
trace-repeat-button = One repeat
trace-band-button = One band
trace-next-band-button = Next band
trace-colours-button = Other colours
trace-turn-button = Turn
trace-record-button = Add to a record

pattern-button = Pattern sheet
pattern-button-seen = Pattern sheet (drawn)
pattern-button-traced = Pattern sheet (traced)
pattern-counts-button = Rows as counts
pattern-pdf-button = PDF to print
pattern-files-button = Chart files
pattern-none = This motif has no chart to weave from yet. If you have a cloth with it, /chart traces one from a close-up.
pattern-file = chart
pattern-pdf = A4, black and white.
pattern-png = One pixel for each cell, for weaving programs.
pattern-toml = The chart as text.
pattern-counts-more = The other rows are in the PDF.
trace-again = Try another photo
pattern-sent = I have sent it above.
