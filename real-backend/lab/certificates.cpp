#include "real-backend/lab/certificates.hpp"

#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <map>
#include <memory>

#include "real-backend/lab/network.hpp"
#include "real-backend/os/trouble.hpp"

namespace sandcheck::real {
namespace {

template <class Object>
using OpenSslOwner = std::unique_ptr<Object, void (*)(Object*)>;

void require_openssl(bool succeeded) {
  if (!succeeded) throw Trouble("OpenSSL cannot make the lab's certificates");
}

struct Certified {
  OpenSslOwner<EVP_PKEY> key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
  OpenSslOwner<X509> certificate{X509_new(), X509_free};
};

void certify(const Certified& subject, const std::string& name, const std::map<int, std::string>& extensions,
             const Certified& issuer) {
  constexpr long day = 24L * 60 * 60;
  require_openssl(subject.key && subject.certificate);
  X509* const certificate = subject.certificate.get();
  X509_set_version(certificate, X509_VERSION_3);
  ASN1_INTEGER_set(X509_get_serialNumber(certificate), &subject == &issuer ? 1 : 2);
  X509_gmtime_adj(X509_getm_notBefore(certificate), -day);
  X509_gmtime_adj(X509_getm_notAfter(certificate), 7 * day);
  X509_set_pubkey(certificate, subject.key.get());
  X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  X509_set_issuer_name(certificate, X509_get_subject_name(issuer.certificate.get()));
  for (const auto& [kind, value] : extensions) {
    const OpenSslOwner<X509_EXTENSION> extension(X509V3_EXT_conf_nid(nullptr, nullptr, kind, value.c_str()),
                                                 X509_EXTENSION_free);
    require_openssl(extension && X509_add_ext(certificate, extension.get(), -1) == 1);
  }
  require_openssl(X509_sign(certificate, issuer.key.get(), EVP_sha256()) > 0);
}

std::string pem_text(X509* certificate, EVP_PKEY* key) {
  const OpenSslOwner<BIO> memory(BIO_new(BIO_s_mem()), BIO_free_all);
  require_openssl(PEM_write_bio_X509(memory.get(), certificate) == 1);
  require_openssl(key == nullptr ||
                  PEM_write_bio_PrivateKey(memory.get(), key, nullptr, nullptr, 0, nullptr, nullptr) == 1);
  std::string text(BIO_ctrl_pending(memory.get()), '\0');
  BIO_read(memory.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

}  // namespace

Certificates make_certificates() {
  const Certified authority;
  certify(authority, "sandcheck throwaway CA",
          {{NID_basic_constraints, "critical,CA:TRUE"}, {NID_key_usage, "critical,keyCertSign"}}, authority);
  const Certified github;
  certify(github, git_host,
          {{NID_subject_alt_name, fmt::format("DNS:{},DNS:{}", git_host, api_host)},
           {NID_ext_key_usage, "serverAuth"}},
          authority);
  return {pem_text(authority.certificate.get(), nullptr),
          pem_text(github.certificate.get(), github.key.get())};
}

}  // namespace sandcheck::real
