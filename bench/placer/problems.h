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

// What the pipeline asks of the placer for each place of the gallery.
std::vector<Problem> GalleryProblems();

// `times` copies of a problem's objects and relations, on `times` the floor.
v1::PlaceRequest Multiplied(const v1::PlaceRequest& request, int times);

}  // namespace diorama::bench
