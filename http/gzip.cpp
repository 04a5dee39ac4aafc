#include "http/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

constexpr int kWindowWithGzipHeader = 15 + 16;
constexpr std::size_t kPieceBytes = 1 << 20;

}  // namespace

bool accepts_gzip(std::string_view codings) {
    return !codings.empty() && std::ranges::any_of(split(codings, ','), [](std::string_view coding) {
        const auto [name, weight] = cut(coding, ';');
        return lower_case(trim(name)) == "gzip" && parse_number<double>(trim(cut(weight, '=').second)) != 0;
    });
}

void gzip(Buffer& body) {
    WorkLimit::spend(body.GetSize() / 8);
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kWindowWithGzipHeader, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc{};
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer{&stream, deflateEnd};
    Buffer packed;
    stream.next_in = reinterpret_cast<const Bytef*>(body.GetString());
    stream.avail_out = static_cast<uInt>(deflateBound(&stream, body.GetSize()));
    stream.next_out = reinterpret_cast<Bytef*>(packed.Push(stream.avail_out));
    for (std::size_t left = body.GetSize(); left > 0;) {
        stream.avail_in = static_cast<uInt>(std::min(left, kPieceBytes));
        left -= stream.avail_in;
        deflate(&stream, left == 0 ? Z_FINISH : Z_NO_FLUSH);
        if (left > 0) WorkLimit::before_long_work();
    }
    packed.Pop(stream.avail_out);
    body = std::move(packed);
}

std::optional<std::string> gunzip(std::string_view packed, std::size_t most_bytes) {
    z_stream stream{};
    if (inflateInit2(&stream, kWindowWithGzipHeader) != Z_OK) throw std::bad_alloc{};
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer{&stream, inflateEnd};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    WorkLimit::spend(packed.size() / 8);
    std::string text;
    std::array<char, 1 << 14> piece{};
    for (int status = Z_OK; status != Z_STREAM_END || stream.avail_in > 0;) {
        if (status == Z_STREAM_END) inflateReset(&stream);  // Several members make one text (RFC 1952).
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw Refusal{Code::invalid_query, "The body is marked as gzip, but is damaged or cut short"};
        text.append(piece.data(), piece.size() - stream.avail_out);
        if (text.size() > most_bytes) return std::nullopt;
        WorkLimit::spend(piece.size() / 16);
    }
    return text;
}

}  // namespace chemin
