#iChannel2 "file://media/green8x4.png"
