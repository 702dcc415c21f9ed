// Makes a place in this process, prints where each thing goes, and saves it.
//
// usage: make-place REQUEST FOLDER [BUNDLE]      (make-place '{"prompt": "tavern", "seed": 1}' out)
#include <diorama.h>
#include <stdio.h>
#include <stdlib.h>

// Ends the program unless the call succeeded.
static DioramaResult* Checked(DioramaResult* result) {
  if (diorama_status(result) == DIORAMA_OK) return result;
  fprintf(stderr, "%s\n", diorama_message(result));
  exit((int)diorama_status(result));
}

int main(int argc, char** argv) {
  if (argc < 3) {
    fprintf(stderr, "usage: make-place REQUEST FOLDER [BUNDLE]\n");
    return DIORAMA_BAD_INPUT;
  }
  DioramaEngine* engine = NULL;
  diorama_free(Checked(diorama_open(argv[3], /*home=*/NULL, /*threads=*/0, &engine)));

  DioramaResult* scene = Checked(diorama_scene(engine, argv[1], NULL));
  size_t count = 0;
  const DioramaPlacement* things = diorama_placements(scene, &count);
  for (size_t i = 0; i < count; ++i) {
    printf("%s in %s at %.2f %.2f %.2f, yaw %.0f\n", things[i].id, things[i].space, things[i].x,
           things[i].y, things[i].z, things[i].yaw);
  }

  DioramaResult* files = Checked(diorama_render(engine, scene, "{\"glb\": true}", NULL));
  diorama_free(Checked(diorama_save(files, argv[2], 0)));
  diorama_free(files);
  diorama_free(scene);
  diorama_close(engine);
  return 0;
}
