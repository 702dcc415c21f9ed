#pragma once

namespace diorama::assets {

// Raise it with any change to the code that makes a model or finds its surfaces, so that what is in
// users' caches is made again.
inline constexpr int kConverterVersion = 3;
// The same for the code that reads a downloaded model.
inline constexpr int kImporterVersion = 2;

}  // namespace diorama::assets
