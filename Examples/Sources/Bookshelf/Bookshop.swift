/// Where new authors come from: plain values, of which the shelf makes models.
enum Bookshop {
  struct Work {
    let title: String
    let year: Int
    var acts: Int?
    let tags: [String]
  }

  /// The stock goes round, so the program can be run any number of times.
  static func author(forArrival arrival: Int) -> (name: String, works: [Work]) {
    stock[arrival % stock.count]
  }

  private static let stock: [(name: String, works: [Work])] = [
    (
      "H. G. Wells",
      [
        Work(title: "The Time Machine", year: 1895, tags: ["science fiction"]),
        Work(title: "The War of the Worlds", year: 1898, tags: ["science fiction"]),
      ]
    ),
    (
      "Jane Austen",
      [
        Work(title: "Pride and Prejudice", year: 1813, tags: ["comedy", "society"]),
        Work(title: "Emma", year: 1815, tags: ["comedy", "society"]),
      ]
    ),
    (
      "Oscar Wilde",
      [
        Work(title: "The Picture of Dorian Gray", year: 1890, tags: ["gothic", "society"]),
        Work(title: "The Importance of Being Earnest", year: 1895, acts: 3, tags: ["comedy", "society"]),
      ]
    ),
    (
      "Mary Shelley",
      [
        Work(title: "Frankenstein", year: 1818, tags: ["gothic", "science fiction"]),
        Work(title: "The Last Man", year: 1826, tags: ["science fiction"]),
      ]
    ),
    (
      "Anton Chekhov",
      [
        Work(title: "Ward No. 6", year: 1892, tags: ["society"]),
        Work(title: "The Cherry Orchard", year: 1904, acts: 4, tags: ["comedy", "society"]),
      ]
    ),
    (
      "Emily Brontë",
      [
        Work(title: "Wuthering Heights", year: 1847, tags: ["gothic"])
      ]
    ),
  ]
}
