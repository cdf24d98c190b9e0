extension String {
  /// The UTF-8 of the normal form that `==` and `<` compare.
  ///
  /// The call is public but underscored. Foundation's normaliser is no substitute: it follows another Unicode version.
  var nfcBytes: [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(utf8.count)
    _withNFCCodeUnits { bytes.append($0) }
    return bytes
  }
}
