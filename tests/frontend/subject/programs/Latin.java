class Latin { static String s = "café"; }

//= Latin.java:1:37: error: this byte is not UTF-8; save the file as UTF-8
