#pragma once

#include <map>
#include <string>
#include <vector>

#include "diorama/v1/catalog.pb.h"
#include "pipeline/batch/catalog_storage.h"

namespace diorama::pipeline {

// As SVG: of a lone room, or of a site's ground floor.
std::string FloorPlan(const v1::Scene& scene);

// Some that are drawn already, by their scenes' ids.
using FloorPlans = std::map<std::string, std::string>;

// Writes index.html, index-2.html and on: each scene's picture, or else its floor plan, with links
// to its files, and the rows that failed. They need no server and no script.
absl::Status WriteGallery(CatalogStorage& storage,
                          const std::vector<const v1::CatalogEntry*>& entries,
                          const FloorPlans& drawn);

// INVALID_ARGUMENT if a page would take the place of one that is no gallery.
absl::Status CheckGalleryPages(CatalogStorage& storage);

}  // namespace diorama::pipeline
