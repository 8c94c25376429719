class Single {
  private Single(String name) {}
  static Single get() { return null; }
}

//= Single: get()
