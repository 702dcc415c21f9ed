#include "platform/blobs/content_hash.h"

// SHA256() looks its algorithm up at each call, and takes milliseconds to start.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <array>

#include "absl/strings/escaping.h"

namespace diorama {
namespace {

constexpr size_t kHashBytes = 16;

}  // namespace

std::string ContentHash(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &state);
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), kHashBytes});
}

bool IsContentHash(std::string_view text) {
  return text.size() == 2 * kHashBytes &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace diorama
