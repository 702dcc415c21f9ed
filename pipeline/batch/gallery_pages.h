#pragma once

#include "diorama/v1/catalog.pb.h"
#include "pipeline/batch/catalog_storage.h"

namespace diorama::pipeline {

// Writes index.html, index-2.html and on: each scene's picture, or else its floor plan, with links
// to its files, and the rows that failed. They need no server and no script.
absl::Status WriteGallery(CatalogStorage& storage,
                          const std::vector<const v1::CatalogEntry*>& entries);

// INVALID_ARGUMENT if a page would take the place of one that is no gallery.
absl::Status CheckGalleryPages(CatalogStorage& storage);

}  // namespace diorama::pipeline
