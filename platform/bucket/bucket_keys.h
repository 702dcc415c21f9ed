#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace diorama {

struct BucketKeys {
  std::string access_key;
  std::string secret_key;
  std::string session_token;
  std::string region = "us-east-1";
  absl::Time expires = absl::InfiniteFuture();
};

// Gives the keys as they are now, since they rotate.
using KeySource = std::function<absl::StatusOr<BucketKeys>()>;

// Those of the first profile of a file in the form of ~/.aws/credentials.
absl::StatusOr<BucketKeys> ReadBucketKeys(const std::string& path);

// The first of these that the variables name. It asks no address that they do not.
//
//   AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN
//   AWS_ROLE_ARN, AWS_WEB_IDENTITY_TOKEN_FILE, AWS_ENDPOINT_URL_STS    a pod's service account
//   AWS_CONTAINER_CREDENTIALS_FULL_URI, AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE    its node's agent
absl::StatusOr<BucketKeys> BucketKeysFromVariables();

}  // namespace diorama
