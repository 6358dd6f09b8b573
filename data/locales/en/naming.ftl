## Naming the parts of a photo

naming-is-person = <b>{ $name }</b>
naming-is-photo = { $name }
naming-is-engine = { $name } (my guess)
naming-is-new = <b>{ $name }</b> (a new name)
naming-is-none = no name yet
naming-is-out = not a motif
naming-loose = I do not know which part is <b>{ $names }</b>.
naming-ask-number = <b>Tap a number</b> to name that part. You may also skip this.
naming-ask-more = To change a name, tap its number.
naming-ask-none = I find no patterned part in this photo. You can point at one.
naming-ask-name = <b>What is the motif of part { $number } called?</b> Tap one, or type its name. A new name is fine too.
naming-ask-spelling = Did you mean one of these for <b>part { $number }</b>?
naming-ask-cell = Is a part missing, or have I taken two for one? <b>Tap the square</b> whose middle is on the motif.
naming-ask-closer = Send a <b>closer photo</b> of that part alone. It joins this record.
naming-number-first = First tap the part's number, then type its name.
naming-button-new = New name: “{ $name }”
naming-button-out = Not a motif
naming-button-grid = Point at a part
naming-button-closer = 📷 Closer photo
naming-button-skip = Skip all
naming-button-done = Done
record-button-parts = Name the parts
