#include "platform/http/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <csignal>
#include <utility>

#include "common/status.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "platform/telemetry/log.h"

namespace diorama {

TlsSession::TlsSession(ssl_ctx_st& context, int socket) : session_(SSL_new(&context), SSL_free) {
  if (session_ == nullptr) throw std::bad_alloc();
  SSL_set_fd(session_.get(), socket);
  SSL_set_accept_state(session_.get());
}

TlsSession::Progress TlsSession::Read(std::span<char> into) {
  size_t count = 0;
  ERR_clear_error();
  const int result = SSL_read_ex(session_.get(), into.data(), into.size(), &count);
  return ProgressOf(result, count);
}

TlsSession::Progress TlsSession::Write(std::span<const char> bytes) {
  size_t count = 0;
  ERR_clear_error();
  const int result = SSL_write_ex(session_.get(), bytes.data(), bytes.size(), &count);
  return ProgressOf(result, count);
}

void TlsSession::Finish() { SSL_shutdown(session_.get()); }

TlsSession::Progress TlsSession::ProgressOf(int result, size_t bytes) const {
  switch (SSL_get_error(session_.get(), result)) {
    case SSL_ERROR_NONE:
      return {Progress::kMoved, bytes};
    case SSL_ERROR_WANT_READ:
      return {Progress::kAwaitsReadable};
    case SSL_ERROR_WANT_WRITE:
      return {Progress::kAwaitsWritable};
    default:
      return {Progress::kClosed};
  }
}

absl::StatusOr<TlsIdentity> TlsIdentity::Load(TlsFiles files) {
  if (files.certificate.empty() || files.key.empty()) {
    return Invalid("give both --tls-cert-file and --tls-key-file");
  }
  // OpenSSL writes with write(2), which would kill the process when a client has gone.
  std::signal(SIGPIPE, SIG_IGN);
  TlsIdentity identity;
  identity.files_ = std::move(files);
  RETURN_IF_ERROR(identity.Refresh());
  return identity;
}

TlsSession TlsIdentity::Accept(int socket) {
  if (Clock::now() >= next_refresh_) {
    if (const absl::Status status = Refresh(); !status.ok()) {
      LogFailure("take up the new certificate", status);
    }
  }
  return {*context_, socket};
}

absl::Status TlsIdentity::Refresh() {
  next_refresh_ = Clock::now() + kCertificateRefresh;
  ASSIGN_OR_RETURN(const std::string chain, ReadSecret("--tls-cert-file", files_.certificate));
  ASSIGN_OR_RETURN(const std::string key, ReadSecret("--tls-key-file", files_.key));
  std::string hash = ContentHash(chain + key);
  if (hash == hash_) return absl::OkStatus();

  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (context == nullptr) return absl::InternalError("OpenSSL cannot start");
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context.get(), SSL_MODE_ENABLE_PARTIAL_WRITE |
                                      SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                                      SSL_MODE_RELEASE_BUFFERS);
  // Otherwise a key with a passphrase would have it ask at the terminal.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(context.get(), files_.certificate.c_str()) != 1) {
    return Invalid("--tls-cert-file " + files_.certificate + " holds no usable certificate in PEM");
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), files_.key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    return Invalid("--tls-key-file " + files_.key +
                   " must be the certificate's key, in PEM, with no passphrase");
  }
  context_ = std::move(context);
  hash_ = std::move(hash);
  return absl::OkStatus();
}

}  // namespace diorama
