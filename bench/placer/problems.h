#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "diorama/v1/placer.pb.h"

namespace diorama::bench {

struct Problem {
  std::string name;
  v1::PlaceRequest request;
};

// The JSON problems in a folder, by name. None if it is missing.
std::vector<Problem> ReadProblems(const std::filesystem::path& folder);

// What the pipeline asks of the placer for each place of the gallery, with each of the first
// `seeds` seeds in turn.
std::vector<Problem> GalleryProblems(int seeds);

// `times` copies of a problem's objects and relations, on `times` the floor.
v1::PlaceRequest Multiplied(const v1::PlaceRequest& request, int times);

// A place with `times` its area, and `times` each count that does not follow from that.
v1::PlaceRequest WithMoreOfEverything(const v1::PlaceRequest& request, int times);

// Boxes with random sides from `least` to `most` metres and no relations, that cover a third of a
// square room.
v1::PlaceRequest LooseBoxes(int count, double least, double most);

}  // namespace diorama::bench
