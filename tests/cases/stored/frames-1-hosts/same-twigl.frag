o=texture(b,FC.xy/r)+.25;
