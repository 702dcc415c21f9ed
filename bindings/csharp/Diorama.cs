// diorama.h for C#, in what Unity's Mono and IL2CPP both run. docs/library.md is its manual.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Diorama {

  public enum Status { Ok, NoAnswer, BadInput, Unfinished, Cancelled }

  /// <summary>A call failed. The message says why, and the cure.</summary>
  public sealed class DioramaException : Exception {
    public readonly Status Status;

    internal DioramaException(Status status, string message) : base(message) {
      Status = status;
    }
  }

  /// <summary>
  /// A thing in its place, in glTF's frame. Unity's is left-handed: there, negate X and Yaw.
  /// </summary>
  public struct Placement {
    public string Id, Category, Space, Support, Model, Prefab;
    public double X, Y, Z, Yaw, Pitch, Roll, Width, Height, Depth;
  }

  /// <summary>The knowledge and models, and the story sessions. Threads may share one.</summary>
  public sealed class Engine : IDisposable {
    internal readonly Native.EngineHandle Handle;

    /// <param name="bundle">What `diorama bundle` wrote; null for the installed data.</param>
    /// <param name="home">A folder for caches and sessions; null to write nothing.</param>
    /// <param name="threads">The most that one call keeps busy; 0 for all cores.</param>
    public Engine(string bundle = null, string home = null, int threads = 0) {
      Native.Check(Native.diorama_open(Native.Utf8(bundle), Native.Utf8(home), threads, out Handle))
          .Dispose();
    }

    public Scene Make(string prompt, uint seed = 1, CancellationToken cancel = default) {
      return MakeFrom("{\"prompt\": " + Quote(prompt) +
                          ", \"seed\": " + seed.ToString(CultureInfo.InvariantCulture) + "}",
                      cancel);
    }

    /// <param name="request">A SceneRequest as JSON.</param>
    /// <param name="cancel">Makes the call throw OperationCanceledException.</param>
    public Scene MakeFrom(string request, CancellationToken cancel = default) {
      return new Scene(this, Native.Until(cancel, stop => Native.diorama_scene(
                                                      Handle, Native.Utf8(request), stop)));
    }

    /// <summary>From what a scene.json or a world.json holds.</summary>
    public Scene Load(string json) {
      return new Scene(this, Native.Check(Native.diorama_load(Native.Utf8(json), null)));
    }

    /// <summary>A method such as "Mediator.Act", from JSON to JSON.</summary>
    public string Call(string method, string request, CancellationToken cancel = default) {
      using (var reply =
                 Native.Until(cancel, stop => Native.diorama_call(Handle, Native.Utf8(method),
                                                                  Native.Utf8(request), stop))) {
        return Native.Text(Native.diorama_json(reply));
      }
    }

    /// <summary>Text as a JSON string, with its quotes.</summary>
    public static string Quote(string text) {
      var quoted = new StringBuilder("\"");
      foreach (char letter in text) {
        if (letter < ' ' || letter == '"' || letter == '\\') {
          quoted.Append("\\u").Append(((int)letter).ToString("x4"));
        } else {
          quoted.Append(letter);
        }
      }
      return quoted.Append('"').ToString();
    }

    public void Dispose() {
      Handle.Dispose();
    }
  }

  /// <summary>A room, building, site or world. It never changes: an edit gives another.</summary>
  public sealed class Scene : IDisposable {
    public readonly IReadOnlyList<Placement> Placements;
    private readonly Engine engine;
    private readonly Native.Result made;

    internal Scene(Engine engine, Native.Result made) {
      this.engine = engine;
      this.made = made;
      Placements =
          Native.ReadArray(Native.diorama_placements(made, out UIntPtr count), count,
                           (Native.CPlacement it) => new Placement {
                             Id = Native.Text(it.id), Category = Native.Text(it.category),
                             Space = Native.Text(it.space), Support = Native.Text(it.support),
                             Model = Native.Text(it.model), Prefab = Native.Text(it.prefab),
                             X = it.x, Y = it.y, Z = it.z, Yaw = it.yaw, Pitch = it.pitch,
                             Roll = it.roll, Width = it.width, Height = it.height, Depth = it.depth
                           });
    }

    /// <summary>What scene.json or world.json would hold.</summary>
    public string Json() {
      string json = Native.Text(Native.diorama_json(made));
      GC.KeepAlive(made);
      return json;
    }

    /// <param name="options">EngineOptions as JSON: {"navmesh": true}.</param>
    /// <param name="cancel">Makes the call throw OperationCanceledException.</param>
    public byte[] Glb(string options = "{}", CancellationToken cancel = default) {
      return Native.OnlyFile(Render("{\"glb\": true, \"engine\": " + options + "}", cancel));
    }

    public byte[] Png(int width = 0, int height = 0, CancellationToken cancel = default) {
      return Native.OnlyFile(
          Render(FormattableString.Invariant(
                     $"{{\"picture\": true, \"width\": {width}, \"height\": {height}}}"),
                 cancel));
    }

    /// <summary>Its model alone, as a GLB.</summary>
    public byte[] Model(Placement placement) {
      return Native.OnlyFile(
          Native.Check(Native.diorama_model(engine.Handle, made, Native.Utf8(placement.Model))));
    }

    /// <summary>Makes all of a JSON list of edits, or none: [{"remove": "chair_1"}].</summary>
    public Scene Edit(string edits, CancellationToken cancel = default) {
      byte[] request = Native.Utf8("{\"edits\": " + edits + "}");
      return new Scene(engine, Native.Until(cancel, stop => Native.diorama_edit(engine.Handle, made,
                                                                                request, stop)));
    }

    /// <summary>Writes its JSON, and the files of a RenderRequest, as the command does.</summary>
    public void Save(string folder, string files = "{\"glb\": true}", bool overwrite = false) {
      using (var rendered = Render(files, default)) {
        int flags = overwrite ? Native.Overwrite : 0;
        Native.Check(Native.diorama_save(rendered, Native.Utf8(folder), flags)).Dispose();
      }
    }

    public void Dispose() {
      made.Dispose();
    }

    private Native.Result Render(string files, CancellationToken cancel) {
      return Native.Until(
          cancel, stop => Native.diorama_render(engine.Handle, made, Native.Utf8(files), stop));
    }
  }

  internal static class Native {
    internal const int Overwrite = 2;
    private const string Library = "diorama";

    // A handle is not freed while a call uses it, whichever thread disposes of it.
    internal abstract class Owned : SafeHandle {
      protected Owned() : base(IntPtr.Zero, true) {}
      public override bool IsInvalid => handle == IntPtr.Zero;
      protected abstract void Free();
      protected override bool ReleaseHandle() {
        Free();
        return true;
      }
    }
    internal sealed class EngineHandle : Owned {
      protected override void Free() => diorama_close(handle);
    }
    internal sealed class Result : Owned {
      protected override void Free() => diorama_free(handle);
    }
    internal sealed class Cancel : Owned {
      protected override void Free() => diorama_cancel_free(handle);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct CPlacement {
      public IntPtr id, category, space, support, model, prefab;
      public double x, y, z, yaw, pitch, roll, width, height, depth;
    }
    [StructLayout(LayoutKind.Sequential)]
    private struct CFile {
      public IntPtr name, bytes;
      public UIntPtr size;
    }

    internal static byte[] Utf8(string text) {
      if (text == null)
        return null;
      if (text.IndexOf('\0') < 0)
        return Encoding.UTF8.GetBytes(text + "\0");
      throw new DioramaException(Status.BadInput, "the text has a null character; take it out");
    }

    internal static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);

    internal static Result Check(Result result) {
      Status status = diorama_status(result);
      if (status == Status.Ok)
        return result;
      using (result) throw new DioramaException(status, Text(diorama_message(result)));
    }

    internal static Result Until(CancellationToken token, Func<Cancel, Result> call) {
      using (Cancel stop =
                 diorama_cancel_new()) using (token.Register(() => diorama_cancel(stop))) {
        Result result = call(stop);
        if (diorama_status(result) != Status.Cancelled)
          return Check(result);
        using (result) throw new OperationCanceledException(token);
      }
    }

    internal static To[] ReadArray<From, To>(IntPtr first, UIntPtr count, Func<From, To> read) {
      var items = new To[(int)count];
      for (int i = 0; i < items.Length; ++i) {
        items[i] = read(Marshal.PtrToStructure<From>(first + i * Marshal.SizeOf<From>()));
      }
      return items;
    }

    internal static byte[] OnlyFile(Result result) {
      using (result) {
        CFile file = Marshal.PtrToStructure<CFile>(diorama_files(result, out UIntPtr _));
        var bytes = new byte[(int)file.size];
        Marshal.Copy(file.bytes, bytes, 0, bytes.Length);
        return bytes;
      }
    }

    [DllImport(Library)]
    internal static extern Result diorama_open(byte[] bundle, byte[] home, int threads,
                                               out EngineHandle engine);
    [DllImport(Library)]
    internal static extern Result diorama_scene(EngineHandle engine, byte[] request, Cancel cancel);
    [DllImport(Library)]
    internal static extern Result diorama_load(byte[] json, byte[] name);
    [DllImport(Library)]
    internal static extern Result diorama_edit(EngineHandle engine, Result scene, byte[] edits,
                                               Cancel cancel);
    [DllImport(Library)]
    internal static extern Result diorama_render(EngineHandle engine, Result scene, byte[] files,
                                                 Cancel cancel);
    [DllImport(Library)]
    internal static extern Result diorama_model(EngineHandle engine, Result scene, byte[] model);
    [DllImport(Library)]
    internal static extern Result diorama_save(Result scene, byte[] folder, int flags);
    [DllImport(Library)]
    internal static extern Result diorama_call(EngineHandle engine, byte[] method, byte[] request,
                                               Cancel cancel);
    [DllImport(Library)]
    internal static extern IntPtr diorama_json(Result result);
    [DllImport(Library)]
    internal static extern IntPtr diorama_placements(Result result, out UIntPtr count);
    [DllImport(Library)]
    private static extern IntPtr diorama_files(Result result, out UIntPtr count);
    [DllImport(Library)]
    private static extern Status diorama_status(Result result);
    [DllImport(Library)]
    private static extern IntPtr diorama_message(Result result);
    [DllImport(Library)]
    private static extern void diorama_close(IntPtr engine);
    [DllImport(Library)]
    private static extern void diorama_free(IntPtr result);
    [DllImport(Library)]
    private static extern Cancel diorama_cancel_new();
    [DllImport(Library)]
    private static extern void diorama_cancel(Cancel cancel);
    [DllImport(Library)]
    private static extern void diorama_cancel_free(IntPtr cancel);
  }

}  // namespace Diorama
