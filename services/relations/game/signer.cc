#include "services/relations/game/signer.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

#include <array>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "platform/store/random_id.h"
#include "services/relations/record/stored.h"

namespace diorama::relations::game {
namespace {

constexpr char kSecretKey[] = "heartesp/secret";
constexpr absl::string_view kTokenPrefix = "1.";
constexpr size_t kIdLength = 32;

}  // namespace

absl::StatusOr<std::string> Signer::Sign(const std::string& text) const {
  ASSIGN_OR_RETURN(const std::string secret, Secret());
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  if (HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
           reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data(),
           nullptr) == nullptr) {
    return absl::InternalError("OpenSSL could not sign");
  }
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

absl::StatusOr<std::string> Signer::TokenFor(const std::string& player) const {
  ASSIGN_OR_RETURN(const std::string signature, Sign("player " + player));
  return absl::StrCat(kTokenPrefix, player, ".", signature);
}

absl::StatusOr<std::string> Signer::PlayerOf(const std::string& token) const {
  if (token.size() > kTokenPrefix.size()) {
    std::string player = token.substr(kTokenPrefix.size(), kIdLength);
    ASSIGN_OR_RETURN(const std::string genuine, TokenFor(player));
    if (token.size() == genuine.size() &&
        CRYPTO_memcmp(token.data(), genuine.data(), token.size()) == 0) {
      return player;
    }
  }
  return absl::PermissionDeniedError("you are not signed in; allow cookies, and start a new game");
}

absl::StatusOr<std::string> Signer::Secret() const {
  const std::lock_guard lock(mutex_);
  if (!secret_.empty()) return secret_;
  std::optional<std::string> secret;
  const auto find_or_make = [&](Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(secret, transaction.ReadBytes(kSecretKey));
    if (secret) return absl::OkStatus();
    secret = RandomId();
    transaction.change.Put(kSecretKey, *secret);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(Transact(store_, find_or_make));
  return secret_ = *secret;
}

}  // namespace diorama::relations::game
