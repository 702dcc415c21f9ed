#pragma once

namespace diorama {

// The `source` of a thing or relation that the caller asked for, which outranks all knowledge.
inline constexpr char kRequestSource[] = "request";

}  // namespace diorama
