#include "http/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {

bool accepts_gzip(std::string_view codings) {
    return !codings.empty() && std::ranges::any_of(split(codings, ','), [](std::string_view coding) {
        const auto [name, weight] = cut(coding, ';');
        return lower_case(trim(name)) == "gzip" && parse_number<double>(trim(cut(weight, '=').second)) != 0;
    });
}

void gzip(Buffer& body) {
    constexpr int kWindowWithGzipHeader = 15 + 16;
    WorkLimit::spend(body.GetSize() / 8);
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kWindowWithGzipHeader, 8, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc{};
    Buffer packed;
    stream.next_in = reinterpret_cast<const Bytef*>(body.GetString());
    stream.avail_in = static_cast<uInt>(body.GetSize());
    stream.avail_out = static_cast<uInt>(deflateBound(&stream, stream.avail_in));
    stream.next_out = reinterpret_cast<Bytef*>(packed.Push(stream.avail_out));
    deflate(&stream, Z_FINISH);
    packed.Pop(stream.avail_out);
    deflateEnd(&stream);
    body = std::move(packed);
}

}  // namespace chemin
