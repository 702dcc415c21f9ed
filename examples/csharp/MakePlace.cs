// Makes a place in this process, prints where each thing goes, and saves it. In Unity, do the same
// in a Task, and instantiate each placement's Prefab or Model.
//
// usage: MakePlace.exe PROMPT FOLDER [BUNDLE]
using System;

public static class MakePlace {
  public static int Main(string[] args) {
    try {
      using (var engine = new Diorama.Engine(bundle: args.Length > 2 ? args[2] : null)) using (
          Diorama.Scene scene = engine.Make(args[0], seed: 1)) {
        foreach (Diorama.Placement thing in scene.Placements) {
          Console.WriteLine($"{thing.Id} at {-thing.X:F2} {thing.Y:F2} {thing.Z:F2}");
        }
        scene.Save(args[1]);
      }
      return 0;
    } catch (Diorama.DioramaException error) {
      Console.Error.WriteLine(error.Message);
      return (int)error.Status;
    }
  }
}
