#if GTK
  /// A symbol that Roost draws itself, because icon themes lack it or because it needs a filled or an enclosed form.
  struct Glyph {
    /// The shapes that the `.fill` variant fills.
    var body: GlyphPath = ""
    /// Lines that are never filled. Where they cross a filled body, they are cut out of it.
    var lines: GlyphPath = ""

    /// What stands for a symbol that nothing is known about.
    static let unknown: Glyph = Glyph(body: "R 2.5 2.5 11 11 3", lines: "O 8 8 0.7")

    static func named(_ name: String) -> Glyph? {
      marks[name] ?? things[name] ?? synonyms[name].flatMap(named)
    }

    private static let synonyms: [String: String] = [
      "bag": "briefcase", "suitcase": "briefcase", "case": "briefcase", "basket": "cart", "books": "books.vertical",
      "book.closed": "book", "text.book": "book", "document": "doc", "note": "doc.text", "newspaper": "doc.text",
      "timer": "clock", "stopwatch": "clock", "alarm": "clock", "location": "mappin", "pin": "mappin",
      "message": "bubble", "text.bubble": "bubble", "person.3": "person.2", "figure": "person", "multiply": "xmark",
      "archivebox": "tray", "shippingbox": "tray", "banknote": "creditcard", "sparkles": "sparkle", "sun": "sun.max",
      "cat": "pawprint", "dog": "pawprint", "hare": "pawprint", "tortoise": "pawprint", "tree": "leaf",
      "building.2": "building", "chart": "chart.bar", "bed": "bed.double", "square.and.pencil": "pencil",
      "line.3.horizontal.decrease": "filter", "line.horizontal.3.decrease": "filter", "person.crop": "person",
      "x": "xmark", "largecircle.fill.circle": "circle.inset.filled", "record.circle": "circle.inset.filled",
      "smallcircle.filled.circle": "circle.inset.filled", "dot.circle": "circle.inset.filled", "deskclock": "clock",
      "hourglass": "clock", "wand": "sparkle", "eurosign": "dollarsign", "sterlingsign": "dollarsign",
      "wallet": "creditcard", "text": "doc.text", "table": "calendar", "scroll": "doc.text", "quote": "bubble",
      "rectangle.and.pencil": "pencil", "highlighter": "pencil", "graduationcap": "book", "magazine": "book",
      "bus": "car", "tram": "car", "bicycle": "car", "fuelpump": "car", "storefront": "building", "gift": "tray",
      "cube": "tray", "bird": "pawprint", "fish": "pawprint", "carrot": "leaf", "camera.macro": "leaf",
      "wineglass": "cup", "mug": "cup", "rosette": "trophy", "medal": "trophy", "crown": "trophy", "scope": "target",
      "chart.xyaxis": "chart.line", "waveform": "chart.line", "arrow.forward": "arrow.right",
      "arrow.backward": "arrow.left", "cross": "plus", "pills": "plus", "stethoscope": "plus", "syringe": "plus",
      "scalemass": "briefcase", "gauge": "clock", "speedometer": "clock", "hand.thumbsup": "heart",
    ]

    private static let marks: [String: Glyph] = [
      "circle": Glyph(body: "O 8 8 6.8"),
      "circle.inset.filled": Glyph(lines: "O 8 8 6.8 8 8 3.2 8 8 2 8 8 0.8"),
      "target": Glyph(lines: "O 8 8 6.8 8 8 3.6 8 8 0.5"),
      "square": Glyph(body: "R 1.7 1.7 12.6 12.6 2.5"),
      "rectangle": Glyph(body: "R 1 3 14 10 2"),
      "plus": Glyph(lines: "M 8 2 8 14 M 2 8 14 8"),
      "minus": Glyph(lines: "M 2 8 14 8"),
      "xmark": Glyph(lines: "M 3 3 13 13 M 13 3 3 13"),
      "checkmark": Glyph(lines: "M 2 8.5 6.2 13 14 3.5"),
      "ellipsis": Glyph(lines: "O 2.5 8 0.6 8 8 0.6 13.5 8 0.6"),
      "info": Glyph(lines: "O 8 2.5 0.4 M 8 7 8 14"),
      "exclamationmark": Glyph(lines: "M 8 2 8 9 O 8 13.5 0.4"),
      "questionmark": Glyph(lines: "M 4.5 5 C 4.5 1 11.5 1 11.5 5 11.5 7.5 8 7.5 8 10 O 8 14 0.4"),
      "exclamationmark.triangle": Glyph(body: "M 8 1.8 15 14 1 14 Z", lines: "M 8 6.3 8 9.2 O 8 11.7 0.1"),
      "chevron.left": Glyph(lines: "M 10.5 2.5 5 8 10.5 13.5"),
      "chevron.right": Glyph(lines: "M 5.5 2.5 11 8 5.5 13.5"),
      "chevron.up": Glyph(lines: "M 2.5 10.5 8 5 13.5 10.5"),
      "chevron.down": Glyph(lines: "M 2.5 5.5 8 11 13.5 5.5"),
      "arrow.left": Glyph(lines: "M 14 8 2 8 M 7 3 2 8 7 13"),
      "arrow.right": Glyph(lines: "M 2 8 14 8 M 9 3 14 8 9 13"),
      "arrow.up": Glyph(lines: "M 8 14 8 2 M 3 7 8 2 13 7"),
      "arrow.down": Glyph(lines: "M 8 2 8 14 M 3 9 8 14 13 9"),
      "arrow.up.arrow.down": Glyph(
        lines: "M 4.5 14 4.5 2 M 1.5 5 4.5 2 7.5 5 M 11.5 2 11.5 14 M 8.5 11 11.5 14 14.5 11"),
      "filter": Glyph(lines: "M 1.5 4 14.5 4 M 4 8.5 12 8.5 M 6.5 13 9.5 13"),
      "number": Glyph(lines: "M 6.5 2 4.5 14 M 11.5 2 9.5 14 M 2.5 5.5 14 5.5 M 2 10.5 13.5 10.5"),
      "dollarsign": Glyph(
        lines: "M 8 1 8 15 M 11.5 5 C 11 2 4.5 2 4.5 5.3 4.5 8.5 11.5 7.5 11.5 10.7 11.5 14 5 14 4.5 11"),
      "play": Glyph(body: "M 4 2.5 13.5 8 4 13.5 Z"),
      "pause": Glyph(lines: "M 5 2.5 5 13.5 M 11 2.5 11 13.5"),
      "star": Glyph(body: "M 8 1.5 10 6 14.8 6.4 11.2 9.6 12.3 14.3 8 11.8 3.7 14.3 4.8 9.6 1.2 6.4 6 6 Z"),
      "sparkle": Glyph(body: "M 8 1 C 8.5 6 10 7.5 15 8 10 8.5 8.5 10 8 15 7.5 10 6 8.5 1 8 6 7.5 7.5 6 8 1 Z"),
      "heart": Glyph(body: "M 8 14 C -4 6.5 4 -1.5 8 4.8 12 -1.5 20 6.5 8 14 Z"),
    ]

    private static let things: [String: Glyph] = [
      "airplane": Glyph(
        body: """
          M 15 8 14 7 10 7 6.5 1.5 5.3 1.5 6.8 7 3.5 7 2 5 1 5 1.8 8 1 11 2 11 3.5 9 6.8 9 5.3 14.5 6.5 14.5
          10 9 14 9 Z
          """),
      "bed.double": Glyph(
        body: "R 1.5 7.5 13 4.5 1", lines: "M 3 6.5 3 3.5 13 3.5 13 6.5 M 2.5 13 2.5 14 M 13.5 13 13.5 14"),
      "bell": Glyph(body: "M 2.5 11.5 4 9 C 4 -0.5 12 -0.5 12 9 L 13.5 11.5 Z", lines: "M 7 14.3 9 14.3"),
      "bolt": Glyph(body: "M 9.5 1 3 9 7.5 9 6.5 15 13 7 8.5 7 Z"),
      "book": Glyph(
        body: """
          M 8 4 C 6 2.3 3 2.3 1 3.3 L 1 13 C 3 12 6 12 8 13.7 10 12 13 12 15 13 L 15 3.3 C 13 2.3 10 2.3 8 4 Z
          """,
        lines: "M 8 5 8 12.5"),
      "bookmark": Glyph(body: "M 3.7 1.7 12.3 1.7 12.3 14.5 8 10.8 3.7 14.5 Z"),
      "books.vertical": Glyph(body: "R 1 4 3.5 10.5 0.6 R 4.5 1.5 3.7 13 0.6 M 10 4.2 13 3.6 15.2 13.9 12.2 14.5 Z"),
      "briefcase": Glyph(body: "R 1.5 5 13 9 1.5", lines: "M 5.5 3.6 5.5 2 10.5 2 10.5 3.6 M 3.5 9 12.5 9"),
      "bubble": Glyph(body: "M 1.5 2.5 14.5 2.5 14.5 11 7.5 11 4 14.3 4 11 1.5 11 Z"),
      "building": Glyph(body: "R 3 1.5 10 13 1", lines: "M 6 5 10 5 M 6 8 10 8 M 8 11.5 8 13.5"),
      "calendar": Glyph(
        body: "R 1.7 2.7 12.6 11.6 2",
        lines: "M 2.5 6.3 13.5 6.3 M 5 1 5 2 M 11 1 11 2 O 5.3 10 0.2 8 10 0.2 10.7 10 0.2"),
      "car": Glyph(
        body: "M 1.5 12 1.5 8 3.7 3 12.3 3 14.5 8 14.5 12 Z",
        lines: "M 3.5 7.3 12.5 7.3 M 3.5 13 3.5 14 M 12.5 13 12.5 14"),
      "cart": Glyph(body: "M 3.8 4 14.5 4 13 10 5 10 Z", lines: "M 1 1.8 3.3 1.8 3.5 2.8 O 6 13.3 0.6 12 13.3 0.6"),
      "chart.bar": Glyph(body: "R 1.3 9 2.7 5 0.5 R 6.6 5.5 2.7 8.5 0.5 R 12 2 2.7 12 0.5"),
      "chart.line": Glyph(lines: "M 1.5 1.5 1.5 14.5 14.5 14.5 M 4.5 11 7.5 7 10 9.3 14 4"),
      "chart.pie": Glyph(body: "O 8 8 6.8", lines: "M 8 1.5 8 8 13.3 11.7"),
      "cup": Glyph(body: "M 2 4 11.5 4 11 11 9 13.5 4.5 13.5 2.5 11 Z", lines: "M 12.3 5.5 C 16 5.5 15.5 10 12 10"),
      "dumbbell": Glyph(
        body: "R 2.5 4 2.2 8 0.6 R 11.3 4 2.2 8 0.6", lines: "M 5.5 8 10.5 8 M 0.8 6.5 0.8 9.5 M 15.2 6.5 15.2 9.5"),
      "ruler": Glyph(body: "R 1 5 14 6 1", lines: "M 4.5 5.5 4.5 8 M 8 5.5 8 8 M 11.5 5.5 11.5 8"),
      "trophy": Glyph(body: "M 4 1.7 12 1.7 12 6 C 12 11 4 11 4 6 Z", lines: "M 8 10.5 8 14 M 5 14.3 11 14.3"),
      "clock": Glyph(body: "O 8 8 6.8", lines: "M 8 4 8 8.3 10.8 10"),
      "creditcard": Glyph(body: "R 1 3 14 10 1.8", lines: "M 1.7 6.3 14.3 6.3 M 4 10 6 10"),
      "doc": Glyph(body: "M 3 1.5 9 1.5 13 5.5 13 14.5 3 14.5 Z"),
      "doc.text": Glyph(body: "M 3 1.5 9 1.5 13 5.5 13 14.5 3 14.5 Z", lines: "M 5.8 8 10.2 8 M 5.8 11 10.2 11"),
      "drop": Glyph(body: "M 8 1.3 C 6 5 3.3 7.5 3.3 10.2 3.3 16 12.7 16 12.7 10.2 12.7 7.5 10 5 8 1.3 Z"),
      "envelope": Glyph(body: "R 1 3 14 10 1.8", lines: "M 2.5 4.7 8 9 13.5 4.7"),
      "flag": Glyph(body: "M 3 2 13.5 2 11 5.7 13.5 9.5 3 9.5 Z", lines: "M 3 10.5 3 15"),
      "flame": Glyph(body: "M 7 1.2 C 8 5 3 6.5 3 10.3 3 16 13 16 13 10 13 6 11 3 7 1.2 Z"),
      "folder": Glyph(body: "M 1.5 2.7 6 2.7 7.7 4.7 14.5 4.7 14.5 13.3 1.5 13.3 Z"),
      "fork.knife": Glyph(
        lines: """
          M 2.5 1.5 2.5 5 C 2.5 8 7.5 8 7.5 5 L 7.5 1.5 M 5 1.5 5 14.5 M 13 14.5 13 1.5 C 10.5 3 10.5 6 10.5 9
          L 13 9
          """),
      "globe": Glyph(body: "O 8 8 6.8", lines: "M 1.7 8 14.3 8 M 8 1.5 C 4 5 4 11 8 14.5 12 11 12 5 8 1.5"),
      "house": Glyph(body: "M 8 1.5 14 7 14 14 10 14 10 9.5 6 9.5 6 14 2 14 2 7 Z"),
      "leaf": Glyph(body: "M 14 2 C 5 1.5 1 6 4 12 10 15 14.5 11 14 2 Z", lines: "M 1.7 14.3 9.5 6.5"),
      "lightbulb": Glyph(
        body: "M 6 11.5 C 6 9 3.5 8.5 3.5 5.7 3.5 0 12.5 0 12.5 5.7 12.5 8.5 10 9 10 11.5 Z",
        lines: "M 6.5 14.5 9.5 14.5"),
      "lock": Glyph(body: "R 3 7 10 7.5 1.5", lines: "M 5 6 5 4.7 C 5 0.5 11 0.5 11 4.7 L 11 6"),
      "magnifyingglass": Glyph(lines: "O 6.7 6.7 5 M 10.5 10.5 14.5 14.5"),
      "map": Glyph(
        body: "M 1.3 3.7 5.7 1.8 10.3 3.7 14.7 1.8 14.7 12.3 10.3 14.2 5.7 12.3 1.3 14.2 Z",
        lines: "M 5.7 2.5 5.7 11.7 M 10.3 4.3 10.3 13.5"),
      "mappin": Glyph(
        body: "M 8 14.8 C 5 11 3.2 9 3.2 6 3.2 -0.2 12.8 -0.2 12.8 6 12.8 9 11 11 8 14.8 Z", lines: "O 8 6 0.8"),
      "moon": Glyph(body: "M 6.5 1.7 C -2 5 2 16.5 10.5 14 12.3 13.3 13.7 11.7 14.3 9.7 8 11.5 4.5 7.5 6.5 1.7 Z"),
      "paperplane": Glyph(body: "M 14.5 1.5 9.5 14.5 7 9 1.5 6.5 Z"),
      "pawprint": Glyph(
        body: """
          O 2.3 7.3 1.2 5.8 3.3 1.3 10.2 3.3 1.3 13.7 7.3 1.2 M 8 8 C 6 8 5.7 10 4.3 11.2 2.7 13 4.5 15 6.3 14
          7.5 13.5 8.5 13.5 9.7 14 11.5 15 13.3 13 11.7 11.2 10.3 10 10 8 8 8 Z
          """),
      "pencil": Glyph(body: "M 2 14 2.8 10.5 11.5 1.8 14.2 4.5 5.5 13.2 Z", lines: "M 9.8 4.3 11.7 6.2"),
      "person": Glyph(body: "O 8 4.5 2.9 M 2.3 14.3 C 2.3 8.5 13.7 8.5 13.7 14.3 Z"),
      "person.2": Glyph(
        body: "O 5.7 5 2.4 M 1 13.5 C 1 8.5 10.4 8.5 10.4 13.5 Z",
        lines: "M 10.7 2.8 C 13.5 3 13.5 7 10.7 7.2 M 12 10 C 14 10.3 15 11.7 15 13.5 L 13 13.5"),
      "sun.max": Glyph(
        body: "O 8 8 2.8",
        lines: """
          M 8 1 8 2.5 M 8 13.5 8 15 M 1 8 2.5 8 M 13.5 8 15 8 M 3 3 4.1 4.1 M 11.9 11.9 13 13 M 3 13 4.1 11.9
          M 11.9 4.1 13 3
          """),
      "tag": Glyph(body: "M 8.3 1.7 14.3 1.7 14.3 7.7 7.3 14.7 1.3 8.7 Z", lines: "O 11 5 0.3"),
      "trash": Glyph(
        body: "M 3.2 4.3 12.8 4.3 12 14.5 4 14.5 Z",
        lines: """
          M 1.7 4.3 14.3 4.3 M 5.8 3.3 5.8 1.5 10.2 1.5 10.2 3.3 M 6.5 7.3 6.6 11.7 M 9.5 7.3 9.4 11.7
          """),
      "tray": Glyph(
        body: "M 1.3 8.5 3.7 2.7 12.3 2.7 14.7 8.5 14.7 13.3 1.3 13.3 Z",
        lines: "M 2 8.5 5.2 8.5 6.2 10.3 9.8 10.3 10.8 8.5 14 8.5"),
    ]
  }
#endif
