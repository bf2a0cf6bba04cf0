// Green: a pass has 16 samplers. Run with: --texture sa=media/green8x4.png --texture sb=media/green8x4.png --texture sc=media/green8x4.png --texture sd=media/green8x4.png --texture se=media/green8x4.png --texture sf=media/green8x4.png --texture sg=media/green8x4.png --texture sh=media/green8x4.png --texture si=media/green8x4.png --texture sj=media/green8x4.png --texture sk=media/green8x4.png --texture sl=media/green8x4.png --texture sm=media/green8x4.png --texture sn=media/green8x4.png --texture so=media/green8x4.png --texture sp=media/green8x4.png
#version 330
uniform sampler2D sa, sb, sc, sd, se, sf, sg, sh, si, sj, sk, sl, sm, sn, so, sp;
out vec4 colour;
#define AT(name) texelFetch(name, ivec2(0), 0)
void main() {
    colour = AT(sa) * AT(sb) * AT(sc) * AT(sd) * AT(se) * AT(sf) * AT(sg) * AT(sh) *
             AT(si) * AT(sj) * AT(sk) * AT(sl) * AT(sm) * AT(sn) * AT(so) * AT(sp);
}
