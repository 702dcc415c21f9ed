// What the example does not show of Diorama.cs. native_test.py runs it, with a home folder.
using System;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Threading;
using Diorama;

public static class BindingTest {
  private static void Expect(bool holds, string what) {
    if (!holds)
      throw new Exception("expected that " + what);
  }

  private static Thrown Catch<Thrown>(Action action)
      where Thrown : Exception {
    try {
      action();
    } catch (Thrown thrown) {
      return thrown;
    }
    throw new Exception("expected " + typeof(Thrown));
  }

  public static void Main(string[] args) {
    Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
    var engine = new Engine(home: args[0], threads: 2);
    Scene cafe = engine.Make("a café with a \"piano\"\n", 4000000000);
    Expect(cafe.Json().Contains("a café with a \\\"piano\\\""), "text stays text");
    Placement piano = cafe.Placements.Single(thing => thing.Category == "piano");
    Expect(piano.Support == "floor" && piano.Y == 0 && piano.Height > 0.5, "a piano stands");
    Expect(Encoding.ASCII.GetString(cafe.Model(piano), 0, 4) == "glTF", "its model is a GLB");
    Expect(Encoding.ASCII.GetString(cafe.Png(64, 36), 1, 3) == "PNG", "the picture is a PNG");
    Expect(engine.Load(cafe.Json()).Glb().SequenceEqual(cafe.Glb()), "it loads as it was");
    Scene without = cafe.Edit("[{\"remove\": " + Engine.Quote(piano.Id) + "}]");
    Expect(without.Placements.All(thing => thing.Id != piano.Id), "the piano is removed");
    Expect(engine.Call("Stories.ListStories", "{}").Contains("\"name\""), "there are stories");

    Expect(Catch<DioramaException>(() => engine.Make("qzxv")).Status == Status.NoAnswer,
           "an unknown place has no answer");
    Catch<OperationCanceledException>(() => engine.Make("inn", 1, new CancellationToken(true)));
    GC.Collect();
    GC.WaitForPendingFinalizers();
    engine.Dispose();
    Catch<ObjectDisposedException>(() => cafe.Glb());
    Console.WriteLine("passed");
  }
}
