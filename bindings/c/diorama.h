// Diorama in the caller's process: scenes of every extent, edits, files in memory and story
// sessions. docs/library.md is its manual.
//
// Requests and replies are the messages of proto/diorama/v1/ as JSON, and all text is UTF-8.
// Every function may be called from any thread, on the same engine and results at once, but for
// those that free something that is still in use. None lets an exception out or installs a signal
// handler.
#ifndef DIORAMA_H_
#define DIORAMA_H_

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using): C has no `using`.

// The knowledge and models, and the story sessions.
typedef struct DioramaEngine DioramaEngine;
// What a call answers. It is never null, never changes, and may outlive its engine. Give it to
// diorama_free, whatever its status.
typedef struct DioramaResult DioramaResult;
// Stops the calls that it is given to. Wherever one is taken, null will do.
typedef struct DioramaCancel DioramaCancel;

// The first four are the command's exit statuses.
typedef enum {
  DIORAMA_OK = 0,
  DIORAMA_NO_ANSWER = 1,  // An unknown place or session, for example.
  DIORAMA_BAD_INPUT = 2,
  DIORAMA_UNFINISHED = 3,  // Memory ran out, or a file could not be written.
  DIORAMA_CANCELLED = 4
} DioramaStatus;

// A thing in its place. Metres, with +Y up, as in glTF.
typedef struct {
  const char* id;        // "chair_3"
  const char* category;  // "chair"
  const char* space;     // The id of its room or open ground.
  const char* support;   // "floor", "wall", "ceiling", "terrain", or the id of what it rests on.
  const char* model;     // For diorama_model. Many placements share one.
  const char* prefab;    // The game's own name for that model, or empty.
  double x, y, z;        // The centre of its base.
  double yaw;            // Degrees about +Y. At 0 its front faces +Z.
  double pitch, roll;    // A toppled thing's quarter turns, as in layout.proto.
  double width, height, depth;
} DioramaPlacement;

typedef struct {
  const char* name;  // "scene.glb"
  const unsigned char* bytes;
  size_t size;
} DioramaFile;

// NOLINTEND(modernize-use-using)

// Flags of diorama_save.
enum { DIORAMA_WITHOUT_JSON = 1, DIORAMA_OVERWRITE = 2 };

// "0.2.0"
const char* diorama_version(void);

// Sets `*engine`, to null if it fails.
//   bundle   a folder that `diorama bundle` wrote; null for the data that is installed
//   home     a folder for caches and sessions, as DIORAMA_HOME is; null to write nothing at all
//   threads  the most that one call keeps busy, the caller's among them; 0 for all cores
DioramaResult* diorama_open(const char* bundle, const char* home, int threads,
                            DioramaEngine** engine);
void diorama_close(DioramaEngine* engine);

// These three answer with a scene.
//
// `request` is a SceneRequest: {"prompt": "kitchen", "seed": 1}. With a `story`, it is a world.
DioramaResult* diorama_scene(DioramaEngine* engine, const char* request, DioramaCancel* cancel);
// `json` is what a scene.json or a world.json holds, and `name`, or null, what errors call it.
DioramaResult* diorama_load(const char* json, const char* name);
// `edits` is an EditSceneRequest with no scene: {"edits": [{"add": {"category": "piano"}}]}.
DioramaResult* diorama_edit(DioramaEngine* engine, const DioramaResult* scene, const char* edits,
                            DioramaCancel* cancel);

// Answers with the same scene and its files. `files` is a RenderRequest with no scene:
// {"glb": true, "picture": true, "engine": {"navmesh": true}}.
DioramaResult* diorama_render(DioramaEngine* engine, const DioramaResult* scene, const char* files,
                              DioramaCancel* cancel);
// Answers with one file: the GLB of a DioramaPlacement's `model`.
DioramaResult* diorama_model(DioramaEngine* engine, const DioramaResult* scene, const char* model);
// Writes a scene's JSON and the files that it has into `folder`, as the command does: all or none,
// and over nobody's work.
DioramaResult* diorama_save(const DioramaResult* scene, const char* folder, int flags);

// Calls a method with one reply of Mediator (story sessions), Stories, Expander, Relations, Assets
// or Placer: "Mediator.Act" with an ActRequest. diorama_json gives the reply.
DioramaResult* diorama_call(DioramaEngine* engine, const char* method, const char* request,
                            DioramaCancel* cancel);

// Answers with one file: the text of a story or a scene as UTF-8, however its editor saved it.
DioramaResult* diorama_read(const char* path);

// What these point to lives as long as the result. Text is never null.
DioramaStatus diorama_status(const DioramaResult* result);
// What went wrong and the cure; or after a success, any notes for the user, one a line.
const char* diorama_message(const DioramaResult* result);
// A reply, or what scene.json or world.json would hold.
const char* diorama_json(const DioramaResult* result);
// Each returns an array, and sets `*count`.
const DioramaPlacement* diorama_placements(const DioramaResult* result, size_t* count);
const DioramaFile* diorama_files(const DioramaResult* result, size_t* count);
void diorama_free(DioramaResult* result);

// Null if memory has run out.
DioramaCancel* diorama_cancel_new(void);
// The calls that have it, now or later, soon end with DIORAMA_CANCELLED, unless they are done.
void diorama_cancel(DioramaCancel* cancel);
void diorama_cancel_free(DioramaCancel* cancel);

#ifdef __cplusplus
}
#endif

#endif  // DIORAMA_H_
