#include "base/stock.h"

#include <glib.h>

// The site gives its music and video no short names. The size of a video is its stand-in's.
// clang-format off
static const rw_stock stock[] = {
    {"Forest", "94284d43be78f00eb6b298e6d78656a1b34e2b91b34940d02f1ca8b22310e8a0.png",
     RW_INPUT_CUBEMAP, RW_STOCK_PHOTO, 256, 256, 3, {101, 98, 91}},
    {"Gallery", "585f9546c092f53ded45332b343144396c0b2d70d9965f585ebc172080d8aa58.jpg",
     RW_INPUT_CUBEMAP, RW_STOCK_PHOTO, 512, 512, 3, {131, 125, 128}},
    {"Basilica", "488bd40303a2e2b9a71987e48c66ef41f5e937174bf316d3ed0e86410784b919.jpg",
     RW_INPUT_CUBEMAP, RW_STOCK_PHOTO, 256, 256, 3, {143, 94, 80}},
    {"GalleryB", "793a105653fbdadabdc1325ca08675e1ce48ae5f12e37973829c87bea4be3232.png",
     RW_INPUT_CUBEMAP, RW_STOCK_PHOTO, 64, 64, 3, {80, 75, 77}},
    {"ForestBlur", "0681c014f6c88c356cf9c0394ffe015acc94ec1474924855f45d22c3e70b5785.png",
     RW_INPUT_CUBEMAP, RW_STOCK_PHOTO, 64, 64, 3, {153, 151, 145}},
    {"BasilicaBlur", "550a8cce1bf403869fde66dddf6028dd171f1852f4a704a465e1b80d23955663.png",
     RW_INPUT_CUBEMAP, RW_STOCK_PHOTO, 64, 64, 3, {163, 118, 105}},
    {"Music1", "a6a1cf7a09adfed8c362492c88c30d74fb3d2f4f7ba180ba34b98556660fada1.mp3",
     RW_INPUT_MUSIC, RW_STOCK_PHOTO, 512, 2, 3, {128, 128, 128}},
    {"Music2", "48e2d9ef22ca6673330b8c38a260c87694d2bbc94c19fec9dfa4a1222c364a99.mp3",
     RW_INPUT_MUSIC, RW_STOCK_PHOTO, 512, 2, 3, {128, 128, 128}},
    {"Music3", "3c33c415862bb7964d256f4749408247da6596f2167dca2c86cc38f83c244aa6.mp3",
     RW_INPUT_MUSIC, RW_STOCK_PHOTO, 512, 2, 3, {128, 128, 128}},
    {"Music4", "894a09f482fb9b2822c093630fc37f0ce6cfec02b652e4e341323e4b6e4a4543.mp3",
     RW_INPUT_MUSIC, RW_STOCK_PHOTO, 512, 2, 3, {128, 128, 128}},
    {"Music5", "29de534ed5e4a6a224d2dfffab240f2e19a9d95f5e39de8898e850efdb2a99de.mp3",
     RW_INPUT_MUSIC, RW_STOCK_PHOTO, 512, 2, 3, {128, 128, 128}},
    {"Music6", "d96b229eeb7a08d53adfcf1ff89e54c9ffeebed193d317d1a01cc8125c0f5cca.mp3",
     RW_INPUT_MUSIC, RW_STOCK_PHOTO, 512, 2, 3, {128, 128, 128}},
    {"Music7", "ec8a6ea755d34600547a5353f21f0a453f9f55ff95514383b2d80b8d71283eda.mp3",
     RW_INPUT_MUSIC, RW_STOCK_PHOTO, 512, 2, 3, {128, 128, 128}},
    {"RGBANoiseMedium", "f735bee5b64ef98879dc618b016ecf7939a5756040c2cde21ccb15e69a6e1cfb.png",
     RW_INPUT_PICTURE, RW_STOCK_NOISE, 256, 256, 4, {127, 127, 128}},
    {"London", "8de3a3924cb95bd0e95a443fff0326c869f9d4979cd1d5b6e94e2a01f5be53e9.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 512, 512, 3, {147, 136, 123}},
    {"Font1", "08b42b43ae9d3c0605da11d0eac86618ea888e62cdd9518ee8b9097488b31560.png",
     RW_INPUT_PICTURE, RW_STOCK_FONT, 1024, 1024, 4, {27, 127, 127}},
    {"Abstract1", "52d2a8f514c4fd2d9866587f4d7b2a5bfa1a11a0e772077d7682deb8b3b517e5.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {63, 70, 55}},
    {"GrayNoiseMedium", "0c7bf5fe9462d5bffbd11126e82908e39be3ce56220d900f633d58fb432e56f5.png",
     RW_INPUT_PICTURE, RW_STOCK_NOISE, 256, 256, 1, {128, 128, 128}},
    {"BlueNoise", "cb49c003b454385aa9975733aff4571c62182ccdda480aaba9a8d250014f00ec.png",
     RW_INPUT_PICTURE, RW_STOCK_BLUE_NOISE, 1024, 1024, 4, {128, 128, 128}},
    {"RustyMetal", "95b90082f799f48677b4f206d856ad572f1d178c676269eac6347631d4447258.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 512, 512, 3, {121, 118, 123}},
    {"Pebbles", "ad56fba948dfba9ae698198c109e71f118a54d209c0ea50d77ea546abad89c57.png",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 512, 512, 1, {94, 94, 94}},
    {"RockTiles", "10eb4fe0ac8a7dc348a2cc282ca5df1759ab8bf680117e4047728100969e7b43.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 512, 512, 3, {153, 128, 115}},
    {"Wood", "1f7dca9c22f324751f2a5a59c9b181dfe3b5564a04b724c657732d0bf09c99db.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {147, 80, 41}},
    {"Lichen", "fb918796edc3d2221218db0811e240e72e340350008338b0c07a52bd353666a6.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {80, 85, 80}},
    {"RGBANoiseSmall", "3083c722c0c738cad0f468383167a0d246f91af2bfa373e9c5c094fb8c8413e0.png",
     RW_INPUT_PICTURE, RW_STOCK_NOISE, 64, 64, 4, {128, 128, 129}},
    {"Stars", "e6e5631ce1237ae4c05b3563eda686400a401df4548d0f9fad40ecac1659c46c.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 512, 512, 3, {85, 65, 49}},
    {"Organic2", "92d7758c402f0927011ca8d0a7e40251439fba3a1dac26f5b8b62026323501aa.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {105, 69, 51}},
    {"Organic3", "79520a3d3a0f4d3caa440802ef4362e99d54e12b1392973e4ea321840970a88a.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {116, 113, 110}},
    {"GrayNoiseSmall", "0a40562379b63dfb89227e6d172f39fdce9022cba76623f1054a2c83d6c0ba5d.png",
     RW_INPUT_PICTURE, RW_STOCK_NOISE, 64, 64, 1, {126, 126, 126}},
    {"Bayer", "85a6d68622b36995ccb98a89bbb119edf167c914660e4450d313de049320005c.png",
     RW_INPUT_PICTURE, RW_STOCK_BAYER, 8, 8, 1, {127, 127, 127}},
    {"Organic4", "3871e838723dd6b166e490664eead8ec60aedd6b8d95bc8e2fe3f882f0fd90f0.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {148, 117, 104}},
    {"Abstract2", "bd6464771e47eed832c5eb2cd85cdc0bfc697786b903bfd30f890f9d4fc36657.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 512, 512, 3, {123, 102, 78}},
    {"Nyancat", "cbcbb5a6cfb55c36f8f021fbb0e3f69ac96339a39fa85cd96f2017a2192821b5.png",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 256, 32, 4, {218, 203, 213}},
    {"Abstract3", "8979352a182bde7c3c651ba2b2f4e0615de819585cc37b7175bcefbca15a6683.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {130, 119, 106}},
    {"Organic1", "cd4c518bc6ef165c39d4405b347b51ba40f8d7a065ab0e8d2e4f422cbc1e8a43.jpg",
     RW_INPUT_PICTURE, RW_STOCK_PHOTO, 1024, 1024, 3, {142, 122, 90}},
    {"Video1", "e81e818ac76a8983d746784b423178ee9f6cdcdf7f8e8d719341a6fe2d2ab303.webm",
     RW_INPUT_VIDEO, RW_STOCK_PHOTO, 640, 360, 3, {128, 128, 128}},
    {"Video2", "35c87bcb8d7af24c54d41122dadb619dd920646a0bd0e477e7bdc6d12876df17.webm",
     RW_INPUT_VIDEO, RW_STOCK_PHOTO, 640, 360, 3, {128, 128, 128}},
    {"Video3", "c3a071ecf273428bc72fc72b2dd972671de8da420a2d4f917b75d20e1c24b34c.ogv",
     RW_INPUT_VIDEO, RW_STOCK_PHOTO, 640, 360, 3, {128, 128, 128}},
    {"Video4", "3405e48f74815c7baa49133bdc835142948381fbe003ad2f12f5087715731153.ogv",
     RW_INPUT_VIDEO, RW_STOCK_PHOTO, 640, 360, 3, {128, 128, 128}},
    {"GreyNoise3D", "27012b4eadd0c3ce12498b867058e4f717ce79e10a99568cca461682d84a4b04.bin",
     RW_INPUT_VOLUME, RW_STOCK_NOISE, 32, 32, 1, {128, 128, 128}},
    {"RGBANoise3D", "aea6b99da1d53055107966b59ac5444fc8bc7b3ce2d0bbb6a4a3cbae1d97f3aa.bin",
     RW_INPUT_VOLUME, RW_STOCK_NOISE, 32, 32, 4, {128, 128, 128}},
};
// clang-format on

const rw_stock *rw_find_stock(rw_suggestion *nearest) {
    for (const rw_stock *row = stock; row < stock + G_N_ELEMENTS(stock); row++) {
        if (g_ascii_strcasecmp(row->name, nearest->word) == 0 ||
            g_str_equal(row->file, nearest->word)) {
            return row;
        }
        rw_suggestion_offer(nearest, row->name);
    }
    return NULL;
}
