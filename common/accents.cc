#include "common/accents.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

namespace diorama {
namespace {

// The first byte of U+0300. Nothing before that character joins with another.
constexpr unsigned char kFirstCombiningByte = 0xCC;

}  // namespace

void ComposeAccents(std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < kFirstCombiningByte; }))
    return;
  utf8proc_uint8_t* composed = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &composed, UTF8PROC_COMPOSE);
  if (size >= 0) text.assign(reinterpret_cast<const char*>(composed), size);
  std::free(composed);
}

}  // namespace diorama
