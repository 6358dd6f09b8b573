command-rancang = Plan a cloth for an order

## The order

plan-ask-occasion = Let's plan a cloth. What is the occasion?
plan-by-impression = Choose by impression
plan-ask-impressions = What should this cloth say? Choose up to { $most } impressions.
plan-chosen = Chosen: <b>{ $names }</b>
plan-go-on = Go on ›
plan-ask-garment = <b>{ $purpose }</b>. Which garment will you weave?
plan-ask-region = <b>{ $purpose }</b>. In which tradition do you weave? Its motifs will come first.
plan-garment-sarung = Sarong
plan-garment-samping = Samping
plan-garment-selendang = Shawl
plan-garment-tanjak = Tanjak
plan-no-drawings = This catalogue has too few weave charts to plan a cloth.
plan-gone = A chart of this plan is no longer there. Tap a “Swap” button to choose another.
plan-mended = <b>{ $parts }</b>: its chart is no longer there, so I have put in another motif.

## The plan

plan-subtitle = On { $colour }, { $size }
plan-illustration = An illustration, not a photo of real cloth.
plan-described = An illustration. Some motifs are drawn from a description.
plan-part-kepala = Head panel
plan-part-punca = Ends
plan-part-badan = Body
plan-part-kaki = Foot
plan-part-tepi = Edge
plan-part-apit = Guard
plan-stripes = Plain stripes
plan-own-chart = Your own chart.
plan-colour = Ground: <b>{ $colour }</b>
plan-no-occasion = I have no { $region } custom on record that names a motif for this occasion.
plan-custom-unwoven = The motifs that { $region } custom names for this occasion are not in this cloth.
plan-by-custom = Follows { $region } custom for this occasion: { $names }.
plan-by-meaning = I went by meaning ({ $names }), which is my suggestion and no custom.
plan-alike = I would propose the same cloth for: { $names }.
plan-lacking = No motif in this cloth stands for { $names }.
plan-also-carrying = For { $impression } there are motifs that this picture lacks: { $names }.
plan-none-carrying = No motif is on record for { $impression } yet.
plan-again = Plan another cloth

## Swapping

plan-swap-kepala = Swap head
plan-swap-badan = Swap body
plan-swap-kaki = Swap foot
plan-swap-tepi = Swap edge
plan-swap-apit = Swap guards
plan-swap-colour = Swap colour
plan-choose-motif = <b>{ $part }</b>: choose its motif.
plan-choose-colour = Choose the ground colour.
plan-marked = { $mark } suits your order
plan-own-charts = My own charts
plan-catalogue = The catalogue's motifs

## Size and thread

plan-button-size = Size and thread
plan-ask-size = Type your own size or warp, such as <i>200 x 90 cm, 18 threads per cm, 2 threads per cell</i>.
plan-warp = { $size }: { $ends } warp threads, { $density } per cm.
plan-overruled = You also gave { $density } per cm, which does not fit that count and width. I kept the count.
plan-cells = Warp threads to a cell: { $cell }. That makes { $columns } columns, and { $rows } pattern rows at { $cm } per cm.
plan-spare = Warp threads left plain at the right edge: { $count }.
plan-assumed = Assumed, as you have not said: { $what }.
plan-repeats = Whole repeats. What is left at the two edges takes part of a repeat.
plan-across = { $count ->
    [0] only its middle fits across
   *[other] { $count } across
}
plan-along = { $count ->
    [0] only its middle fits along
   *[other] { $count } along
}
plan-left = (left over: { $cells } cells, { $cm } cm)
plan-thread = Pattern thread: about { $metres } m. That assumes one strand and one pick for each row, each colour carried across its whole part, and { $waste }% for waste.
plan-no-room = At that size these bands leave no room for the body. Try a larger size, narrower motifs, or fewer threads per cell.

## Her measures

measure-length = length
measure-width = width
measure-density = threads per cm
measure-cell = threads per cell
measure-rows = rows per cm
measure-inch = inch
measure-ask = I am not sure what “{ $words }” means. Tap what you meant, or type it again in cm, m or inches, such as <i>width 90 cm</i> or <i>18 threads per cm</i>.
measure-as-length = Length { $number } { $unit }
measure-as-width = Width { $number } { $unit }
measure-as-density = { $number } warp threads per { $unit }
measure-as-ends = { $number } warp threads in all
measure-as-cell = { $number } warp threads per cell
measure-as-rows = { $number } pattern rows per { $unit }
measure-none = It is no measure: leave it out
measure-no-number = I found no number in that.
measure-limits-numbers = That is more than { $most } numbers. Give only the size and the warp.
measure-limits-cells = That cloth has more than { $most } cells, which is my limit. Try a smaller size or more threads per cell.
measure-past-limit = I cannot plan with “{ $words }”.
measure-limits-length = One cloth can be { $least } to { $most } cm long.
measure-limits-width = It can be { $least } to { $most } cm wide.
measure-limits-density = The warp can have { $least } to { $most } threads per cm.
measure-limits-ends = The warp can have { $least } to { $most } threads in all.
measure-limits-cell = A cell can have { $least } to { $most } whole threads.
measure-limits-rows = There can be { $least } to { $most } pattern rows per cm.

## Pattern sheets

plan-button-sheets = Pattern sheets
plan-sheets = The picture is woven from these sheets. The PDF has them all, and says where each one lies.
plan-button-pdf = All sheets as a PDF
plan-file = plan
plan-sheet = Sheet { $number } · { $place }: { $name }
plan-turned = Turned a quarter, as it lies on the loom.
plan-stripes-basis = Plain stripes that the program drew. They are no traditional motif.
plan-layout = Where each sheet lies. Columns count from the left selvedge, and rows from the start of the cloth. At the end of a sheet, go round to its other end. All other cells are plain ground.
plan-piece = • Sheet { $number } ({ $place }): { $columns }; { $rows }.
plan-run-columns = columns { $first }–{ $last }, from its column { $start }
plan-run-rows = rows { $first }–{ $last }, from its row { $start }
plan-backwards = backwards

## Customs

plan-button-customs = Customs, sources
plan-no-custom = No custom is on record for this motif in this place.
plan-at-occasion = <b>At this occasion</b>
plan-of-garment = <b>About the garment</b>
plan-advice-by-meaning = <i>(It suits by meaning only; this is no custom.)</i>
plan-advice-reserved-for = <i>(This is said of ceremonial or former court dress.)</i>

## The label

label-button = Buyer's label
label-title = What this cloth says
label-title-plain = The motifs of this cloth
label-maker = Woven by { $name }
label-sources = Sources include { $sites }.
label-pick = Which motifs does this cloth have? The label names only those you tick, up to { $most }.
label-make = Make the label ›
label-change-motifs = Change motifs
label-type-motif = Type a motif's name
label-ask-motif = Type the motif's name.
label-no-motif = The catalogue has no motif “{ $words }”. Try another name or spelling.
label-add-name = Add my name
label-change-name = Change the name
label-ask-name = Which name goes on the label? Type your name or your workshop's, or tap a button.
label-no-name = No name
label-name-long = That name is too long. Type at most { $most } letters.
label-name-unprintable = That name cannot be printed on the label. Type it in Latin letters.
label-not-yours = Only the person who sent this photo can make its label.
