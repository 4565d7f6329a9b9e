// The frontier sheet in Typst: the same frame, portrait, typefaces and text. Sums arrive already done.
#let data = json("party.json")
#let (ink, accent, tint) = (rgb(data.ink), rgb(data.accent), rgb(data.tint))
#let display(size, body, fill: ink) = text(font: "Alfa Slab One", size: size, fill: fill, body)
#let sans(body, ..style) = text(font: "Alegreya Sans", number-type: "lining", ..style, body)
#let key(body) = sans(body, weight: 700, fill: accent)
#let hint(body) = sans(body, size: 8.3pt, style: "italic")
#let hairline = 0.4pt + luma(154)
#let heading(words) = block(above: 3.5mm, below: 2mm, width: 100%, inset: (bottom: 1.2mm), stroke: (bottom: 1pt + ink),
  display(11pt, words, fill: accent))
#let ticks(label, count) = sans(label) + range(count).map(_ =>
  h(1mm) + box(width: 4mm, height: 4mm, baseline: 0.9mm, radius: 0.5mm, stroke: 0.8pt + ink)).join()
#let boxes(rows) = rows.pairs().map(((label, count)) => ticks(label, count)).join([ ])
#let lines(count) = for _ in range(count) { block(spacing: 0pt, width: 100%, height: 6.8mm, stroke: (bottom: hairline)) }

#let frame = pad(10.5mm, rect(width: 100%, height: 100%, stroke: 1.6pt + ink, inset: 1mm,
  rect(width: 100%, height: 100%, stroke: 0.5pt + ink, inset: 0.5mm,
    for (side, x, y) in ((top + left, 100%, 100%), (top + right, -100%, 100%), (bottom + left, 100%, -100%), (bottom + right, -100%, -100%)) {
      place(side, scale(x: x, y: y, image("corner.svg", width: 9mm)))
    })))
#set page(paper: "us-letter", margin: (x: 16.5mm, top: 15.5mm, bottom: 13mm), background: frame)
#set text(font: "Crimson Text", size: 10pt, fill: ink)
#set par(spacing: 1.9mm, leading: 1.7mm)

#let rules = {
  set text(font: "Alegreya Sans", size: 8.8pt)
  for check in data.checks {
    par[#display(10.5pt, check.name, fill: accent) *#check.roll* _#check.text;_]
    grid(columns: check.bands.map(_ => 1fr), fill: tint, inset: 1.5mm, stroke: (top: 1pt + ink),
      ..check.bands.map(band => [#display(11pt, band.range) *#band.name* #band.text]))
  }
  align(center, data.reminders)
}

#let holding(one, title) = {
  par[#title #one.text #boxes(one.boxes)]
  for (label, words) in one.extras { pad(left: 4mm)[#key(label) #words] }
}

#for one in data.party {
  grid(columns: (36mm, 1fr, 20mm), align: horizon, inset: (bottom: 2mm), stroke: (bottom: 1.6pt + ink),
    box(width: 32mm, height: 40mm, stroke: 1pt + ink, for layer in one.face { place(image(layer, width: 32mm)) }),
    [#text(9pt, key(upper(data.title))) \ #display(26pt, one.name)],
    align(center)[#sans(weight: 700)[Level] \ #display(20pt, str(one.level), fill: accent)])
  grid(columns: (61mm, 1fr), inset: (x, _) => if x == 0 { (right: 3mm) } else { (left: 3mm) }, grid.vline(x: 1, stroke: 0.6pt + ink),
    {
      heading[Traits]
      grid(columns: (17mm, 1fr), row-gutter: 2mm, ..one.stats.map(((name, number, covers)) => (
        circle(radius: 7.3mm, stroke: 1.2pt + ink, align(center + horizon, display(16pt, number))),
        [#display(10.5pt, name) \ #sans(covers, size: 9pt)])).flatten())
      grid(columns: (1fr, 1fr), gutter: 2mm, ..one.values.map(((name, number, note)) =>
        [#rect(width: 100%, height: 16mm, radius: 1.5mm, stroke: 1.2pt + ink)[#sans(name, weight: 700) \ #display(16pt, number)] #hint(note)]))
      par(ticks("XP", 10))
      table(columns: (1fr, auto), stroke: (top: hairline, rest: none), inset: (x: 0pt, y: 1.6mm),
        ..one.rolls.map(((name, note, dice)) => ([#sans(name, weight: 700) #hint(note)], key(dice))).flatten())
      lines(3)
    },
    {
      for (label, words) in one.notes { par[#key(label) #words] }
      heading[Attacks]
      table(columns: (35%, 26%, 14%, 25%), stroke: (top: hairline, rest: none), inset: (x: 0pt, y: 1.5mm), ..one.attacks.map(a => (
        [#sans(a.name, weight: 700) #hint(a.text)], [#key(a.roll) #sans(a.stat)], key(a.damage), boxes(a.boxes))).flatten())
      heading[Knacks]
      for feature in one.features { holding(feature, [#display(10pt, feature.name) \ ]) }
      heading[Gear]
      for item in one.items { holding(item, sans(item.name, weight: 700)) }
      heading[Notes]
      lines(if one.features.len() > 1 { 1 } else { 8 })
    })
  place(bottom, [#rules #pad(left: 6mm, sans(size: 8pt)[Seed #one.seed · No. #one.number])])
  pagebreak(weak: true)
}
