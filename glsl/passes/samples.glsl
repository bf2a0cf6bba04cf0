// A Sound pass is drawn as a picture, in which each pixel is the next sample.

uniform int rw_first_sample;

int rw_sample_number = rw_first_sample + int(rw_position.y) * int(rw_size.x) + int(rw_position.x);
float rw_sample_time = float(rw_sample_number) / iSampleRate;
