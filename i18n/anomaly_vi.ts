<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="vi_VN">
<context>
<name>AnomalyToolbox</name>
<message>
<source>0 is a quarter of the window; the least is a sixteenth.</source>
<translation>0 là một phần tư cửa sổ; nhỏ nhất là một phần mười sáu.</translation>
</message>
<message>
<source>0 is global RX. Otherwise the mean comes from a window of this side, less its centre.</source>
<translation>0 là RX toàn cục. Nếu khác, trung bình được lấy từ cửa sổ có cạnh này, trừ phần tâm.</translation>
</message>
<message>
<source>0 keeps a fifth of more than 20 features; of fewer, those with at least half the mean weight.</source>
<translation>0 giữ một phần năm khi có hơn 20 đặc trưng; nếu ít hơn, giữ các đặc trưng có ít nhất nửa trọng số trung bình.</translation>
</message>
<message>
<source>0 lets SACT choose.</source>
<translation>0 để SACT tự chọn.</translation>
</message>
<message>
<source>0 takes 1 on each ring, or 7 in a window.</source>
<translation>0 lấy 1 trên mỗi vòng, hoặc 7 trong một cửa sổ.</translation>
</message>
<message>
<source>0 takes the example's size.</source>
<translation>0 lấy kích thước của mẫu.</translation>
</message>
<message>
<source>1 if the model may not fit, otherwise 0</source>
<translation>1 nếu mô hình có thể không phù hợp, nếu không thì 0</translation>
</message>
<message>
<source>1 if there are clusters, otherwise 0</source>
<translation>1 nếu có cụm, ngược lại là 0</translation>
</message>
<message>
<source>1 ranks by motion alone, 0 by colour alone.</source>
<translation>1 chỉ xếp hạng theo chuyển động, 0 chỉ theo màu.</translation>
</message>
<message>
<source>1 where the score reaches the threshold, otherwise 0.</source>
<translation>1 ở nơi điểm số đạt ngưỡng, ngược lại là 0.</translation>
</message>
<message>
<source>A CSV file with a value for each band, or with wavelengths and values; or an ENVI library (.sli).</source>
<translation>Tệp CSV có một giá trị cho mỗi kênh, hoặc có bước sóng và giá trị; hoặc thư viện ENVI (.sli).</translation>
</message>
<message>
<source>A box lacks a value, or ends before it starts.</source>
<translation>Một hộp thiếu giá trị, hoặc kết thúc trước khi bắt đầu.</translation>
</message>
<message>
<source>A cluster's number in each pixel.</source>
<translation>Số hiệu cụm của từng điểm ảnh.</translation>
</message>
<message>
<source>A confusion matrix needs known classes.</source>
<translation>Ma trận nhầm lẫn cần các lớp đã biết.</translation>
</message>
<message>
<source>A field can be in only one of the three lists.</source>
<translation>Mỗi trường chỉ được nằm trong một trong ba danh sách.</translation>
</message>
<message>
<source>A labelling needs 2 to {most} clusters, and this has {count}.</source>
<translation>Cần từ 2 đến {most} cụm, nhưng ở đây có {count}.</translation>
</message>
<message>
<source>A map, the figures, and each confirmed hit.</source>
<translation>Bản đồ, các số liệu và từng phát hiện đã xác nhận.</translation>
</message>
<message>
<source>A model fitted on a raster labels only rasters, and one fitted on a table only tables.</source>
<translation>Mô hình khớp trên raster chỉ gán nhãn cho raster, mô hình khớp trên bảng chỉ gán nhãn cho bảng.</translation>
</message>
<message>
<source>A photo, orthomosaic, satellite scene or cube that GDAL can read.</source>
<translation>Ảnh chụp, ảnh trực giao, cảnh vệ tinh hoặc khối phổ mà GDAL đọc được.</translation>
</message>
<message>
<source>A row for each mapped class and a column for each known one, with the class's figures.</source>
<translation>Mỗi lớp trên bản đồ một hàng, mỗi lớp đã biết một cột, kèm số liệu của lớp.</translation>
</message>
<message>
<source>A spectrum needs an image of at least two bands.</source>
<translation>Phổ cần ảnh có ít nhất hai kênh.</translation>
</message>
<message>
<source>A video, a folder of frames, or one frame of that folder.</source>
<translation>Một video, một thư mục khung hình, hoặc một khung hình của thư mục đó.</translation>
</message>
<message>
<source>A weight cannot be negative.</source>
<translation>Trọng số không được âm.</translation>
</message>
<message>
<source>ACE also finds a target that fills only a part of a pixel.</source>
<translation>ACE cũng tìm được mục tiêu chỉ chiếm một phần điểm ảnh.</translation>
</message>
<message>
<source>Adaptive coherence (ACE)</source>
<translation>Kết hợp thích nghi (ACE)</translation>
</message>
<message>
<source>Add each field's contribution</source>
<translation>Thêm phần đóng góp của từng trường</translation>
</message>
<message>
<source>Adjusted Rand index</source>
<translation>Chỉ số Rand hiệu chỉnh</translation>
</message>
<message>
<source>All</source>
<translation>Tất cả</translation>
</message>
<message>
<source>All but guard rings are published baselines.</source>
<translation>Ngoài vòng bảo vệ, tất cả là phương pháp cơ sở đã công bố.</translation>
</message>
<message>
<source>All indices.</source>
<translation>Tất cả chỉ số.</translation>
</message>
<message>
<source>All pairs of {rows:,} rows are compared, which can take minutes.</source>
<translation>Mọi cặp trong {rows:,} hàng đều được so sánh, có thể mất vài phút.</translation>
</message>
<message>
<source>All valid pixels have the same value, so nothing stands out.</source>
<translation>Mọi điểm ảnh hợp lệ có cùng giá trị nên không có gì nổi bật.</translation>
</message>
<message>
<source>An area or an exclusion mask needs a single image.</source>
<translation>Vùng hoặc mặt nạ loại trừ chỉ dùng được với một ảnh.</translation>
</message>
<message>
<source>An example holds no valid pixel.</source>
<translation>Có mẫu không chứa điểm ảnh hợp lệ nào.</translation>
</message>
<message>
<source>An example or window may be at most {most} pixels wide.</source>
<translation>Mẫu hoặc cửa sổ chỉ được rộng tối đa {most} điểm ảnh.</translation>
</message>
<message>
<source>An image is an array of real numbers with rows, columns and perhaps bands.</source>
<translation>Ảnh là mảng số thực có hàng, cột và có thể có kênh.</translation>
</message>
<message>
<source>Anomalous</source>
<translation>Bất thường</translation>
</message>
<message>
<source>Anomaly mask</source>
<translation>Mặt nạ bất thường</translation>
</message>
<message>
<source>Anomaly score {value:.1f}</source>
<translation>Điểm bất thường {value:.1f}</translation>
</message>
<message>
<source>Anomaly scores</source>
<translation>Điểm bất thường</translation>
</message>
<message>
<source>Anomaly search</source>
<translation>Bắt đầu: tìm bất thường</translation>
</message>
<message>
<source>Any raster in which higher means more anomalous.</source>
<translation>Raster bất kỳ mà giá trị càng cao càng bất thường.</translation>
</message>
<message>
<source>Any vector layer or table, such as a CSV file.</source>
<translation>Lớp vector hoặc bảng bất kỳ, ví dụ tệp CSV.</translation>
</message>
<message>
<source>Anything odd, such as wreckage</source>
<translation>Bất cứ thứ gì lạ, như mảnh vỡ</translation>
</message>
<message>
<source>Appeared</source>
<translation>Xuất hiện</translation>
</message>
<message>
<source>Apply a cluster model</source>
<translation>Áp dụng mô hình cụm</translation>
</message>
<message>
<source>Area</source>
<translation>Vùng</translation>
</message>
<message>
<source>Area under the ROC curve</source>
<translation>Diện tích dưới đường ROC</translation>
</message>
<message>
<source>Areas</source>
<translation>Diện tích</translation>
</message>
<message>
<source>As in: 1=Forest; 2=Water; 3=Forest. Clusters of one name merge. The same seed gives the same numbers.</source>
<translation>Ví dụ: 1=Rừng; 2=Nước; 3=Rừng. Các cụm cùng tên được gộp. Cùng hạt giống cho cùng số thứ tự.</translation>
</message>
<message>
<source>Autocorrelogram</source>
<translation>Biểu đồ tự tương quan màu</translation>
</message>
<message>
<source>Automatic</source>
<translation>Tự động</translation>
</message>
<message>
<source>Automatic gives fields, and bands of different units, equal variance. Unit length ignores brightness.</source>
<translation>Tự động đưa các trường, và các kênh khác đơn vị, về cùng phương sai. Độ dài đơn vị bỏ qua độ sáng.</translation>
</message>
<message>
<source>Average each pixel with its like neighbours. Edges stay.</source>
<translation>Lấy trung bình mỗi điểm ảnh với các lân cận giống nó. Đường biên được giữ.</translation>
</message>
<message>
<source>Average precision</source>
<translation>Độ chính xác trung bình</translation>
</message>
<message>
<source>Background suppression factor</source>
<translation>Hệ số triệt nền</translation>
</message>
<message>
<source>Band</source>
<translation>Kênh</translation>
</message>
<message>
<source>Bands</source>
<translation>Các kênh</translation>
</message>
<message>
<source>Bandwidth</source>
<translation>Độ rộng dải</translation>
</message>
<message>
<source>Best count: {best}. Runners-up: {others}.</source>
<translation>Số cụm tốt nhất: {best}. Tiếp theo: {others}.</translation>
</message>
<message>
<source>Best {count}</source>
<translation>{count} tốt nhất</translation>
</message>
<message>
<source>Blur (pixels)</source>
<translation>Làm mờ (điểm ảnh)</translation>
</message>
<message>
<source>Brief</source>
<translation>Bản tóm tắt</translation>
</message>
<message>
<source>Bright</source>
<translation>Sáng</translation>
</message>
<message>
<source>Bright or dark</source>
<translation>Sáng hoặc tối</translation>
</message>
<message>
<source>Brighten</source>
<translation>Làm sáng</translation>
</message>
<message>
<source>By default a file or band named QA_PIXEL or SCL is read as such; otherwise all but 0 is excluded.</source>
<translation>Mặc định, tệp hoặc kênh tên QA_PIXEL hay SCL được đọc đúng theo loại đó; nếu không, mọi giá trị khác 0 bị loại.</translation>
</message>
<message>
<source>By the mask's name</source>
<translation>Theo tên mặt nạ</translation>
</message>
<message>
<source>By the numbers before merging, as in: 1=Forest; 2=Water</source>
<translation>Theo số hiệu trước khi gộp, ví dụ: 1=Rừng; 2=Nước</translation>
</message>
<message>
<source>Calm noise</source>
<translation>Giảm nhiễu</translation>
</message>
<message>
<source>Cancelled. No output was changed.</source>
<translation>Đã hủy. Không kết quả nào bị thay đổi.</translation>
</message>
<message>
<source>Cannot get the network: {cause}. On another computer, download {url} and give that file.</source>
<translation>Không lấy được mạng: {cause}. Hãy tải {url} trên máy khác rồi cung cấp tệp đó.</translation>
</message>
<message>
<source>Cannot reach the Dask scheduler: {cause}</source>
<translation>Không kết nối được bộ lập lịch Dask: {cause}</translation>
</message>
<message>
<source>Cannot read {path}: {cause}</source>
<translation>Không đọc được {path}: {cause}</translation>
</message>
<message>
<source>Cannot understand {entry}. Write it like this: {example}</source>
<translation>Không hiểu {entry}. Hãy viết như sau: {example}</translation>
</message>
<message>
<source>Cannot write {path}: {cause}</source>
<translation>Không ghi được {path}: {cause}</translation>
</message>
<message>
<source>Centres</source>
<translation>Tâm cụm</translation>
</message>
<message>
<source>Choose the class field among: {names}.</source>
<translation>Hãy chọn trường lớp trong: {names}.</translation>
</message>
<message>
<source>Choose this after a review: gives the confirmed detections as waypoints, and a brief for the commander.
Waypoints are named by id. One that is only the drone's position says so in its name.</source>
<translation>Chọn công cụ này sau khi duyệt: cho các phát hiện đã xác nhận dưới dạng điểm tọa độ, và bản tóm tắt cho chỉ huy.
Điểm tọa độ mang tên theo id. Điểm chỉ là vị trí của drone được ghi rõ trong tên.</translation>
</message>
<message>
<source>Choose this as the usual baseline to compare with.
The score is the squared Mahalanobis distance from the mean of the scene, or of a window.</source>
<translation>Chọn làm phương pháp cơ sở thông dụng để so sánh.
Điểm số là bình phương khoảng cách Mahalanobis tới trung bình của cảnh hoặc của cửa sổ.</translation>
</message>
<message>
<source>Choose this as the usual baseline: soft clusters in which all features count alike.</source>
<translation>Chọn làm phương pháp cơ sở thông dụng: cụm mềm, mọi đặc trưng được tính như nhau.</translation>
</message>
<message>
<source>Choose this first for a Landsat or Sentinel-2 download, which has one file for each band.
It joins all bands on the finest grid in a small VRT file that every tool reads. To leave out clouds, give that file as the exclusion mask too.</source>
<translation>Chọn trước tiên cho dữ liệu Landsat hoặc Sentinel-2 tải về, mỗi kênh một tệp.
Công cụ ghép mọi kênh trên lưới mịn nhất vào một tệp VRT nhỏ mà mọi công cụ đọc được. Để loại mây, hãy dùng chính tệp đó làm mặt nạ loại trừ.</translation>
</message>
<message>
<source>Choose this for IKDE with a given bandwidth on many bands, if you have an NVIDIA GPU and CuPy.
Without one, or where a histogram gives the answer at once, the same result comes from the processor.</source>
<translation>Chọn cho IKDE với độ rộng dải cho trước trên nhiều kênh, nếu bạn có GPU NVIDIA và CuPy.
Nếu không có, hoặc khi biểu đồ tần suất cho đáp án ngay, bộ xử lý sẽ cho cùng kết quả.</translation>
</message>
<message>
<source>Choose this for hyperspectral or wide data, to get classes and the few features that suffice for them.</source>
<translation>Chọn cho dữ liệu siêu phổ hoặc nhiều cột, để có các lớp và số ít đặc trưng đủ cho chúng.</translation>
</message>
<message>
<source>Choose this for quick classes, and to learn which features define each of them.</source>
<translation>Chọn để phân lớp nhanh và biết đặc trưng nào xác định từng lớp.</translation>
</message>
<message>
<source>Choose this for targets of up to 20 pixels against sky, cloud or sea in an infrared frame.
Each pixel's background is predicted from its most alike neighbours; what is left holds the targets. The default takes them from guard rings and divides by the local clutter. That is our variant of Kk-NN.</source>
<translation>Chọn công cụ này cho mục tiêu đến 20 điểm ảnh trên nền trời, mây hoặc biển trong khung hình hồng ngoại.
Nền của mỗi điểm ảnh được dự đoán từ các lân cận giống nó nhất; phần còn lại chứa mục tiêu. Mặc định lấy chúng từ các vòng bảo vệ và chia cho nhiễu nền cục bộ. Đó là biến thể Kk-NN của chúng tôi.</translation>
</message>
<message>
<source>Choose this once a detection is confirmed: the unreviewed ones that look like it come next.
Reviewed detections keep their ranks. Rejections alone change nothing.</source>
<translation>Chọn công cụ này khi đã xác nhận một phát hiện: các phát hiện chưa duyệt giống nó sẽ đến trước.
Phát hiện đã duyệt giữ nguyên hạng. Chỉ loại bỏ thì không thay đổi gì.</translation>
</message>
<message>
<source>Choose this once, before a search: with a small pretrained network, people are listed sooner.
It downloads 47 MB from huggingface.co and checks them. No other tool uses the internet.</source>
<translation>Chọn công cụ này một lần, trước khi tìm kiếm: với một mạng nhỏ đã huấn luyện sẵn, người được liệt kê sớm hơn.
Nó tải 47 MB từ huggingface.co và kiểm tra. Không công cụ nào khác dùng internet.</translation>
</message>
<message>
<source>Choose this over KDE when noise or wide rare areas, such as a shore, raise false alarms.
The blurred image is scored by KDE in windows around SIFT keypoints. Other pixels get the lowest score.</source>
<translation>Chọn thay cho KDE khi nhiễu hoặc các vùng hiếm rộng, như bờ biển, gây báo động giả.
Ảnh đã làm mờ được chấm điểm bằng KDE trong các cửa sổ quanh điểm đặc trưng SIFT. Điểm ảnh khác nhận điểm thấp nhất.</translation>
</message>
<message>
<source>Choose this to bring the marks that review pages exported into the detections layer, which is changed.
Where reviewers disagree, confirmed wins and all notes are kept.</source>
<translation>Chọn công cụ này để đưa các đánh dấu do trang duyệt xuất ra vào lớp phát hiện; lớp này sẽ bị thay đổi.
Khi người duyệt không thống nhất, xác nhận được ưu tiên và mọi ghi chú được giữ lại.</translation>
</message>
<message>
<source>Choose this to find the clips whose motion and colours are most like an example's.
A clip is a video file or a subfolder of frames. A moving camera dominates the motion.</source>
<translation>Chọn để tìm các đoạn phim có chuyển động và màu sắc giống mẫu nhất.
Đoạn phim là tệp video hoặc thư mục con chứa khung hình. Máy quay di chuyển sẽ lấn át chuyển động.</translation>
</message>
<message>
<source>Choose this to find the features most like a few that you pick, by text and number fields together.
Under MSM two features are similar if a random pair from the input would seldom agree as well. A missing value skips its field for that pair.</source>
<translation>Chọn để tìm các đối tượng giống nhất với vài đối tượng bạn chọn, theo cả trường chữ và trường số.
Theo MSM, hai đối tượng giống nhau nếu một cặp ngẫu nhiên trong đầu vào hiếm khi khớp đến vậy. Giá trị thiếu khiến trường đó bị bỏ qua cho cặp ấy.</translation>
</message>
<message>
<source>Choose this to find the few features that suffice for fuzzy c-means.</source>
<translation>Chọn để tìm số ít đặc trưng đủ cho c-means mờ.</translation>
</message>
<message>
<source>Choose this to find the rows that are unlike all others, by text and number fields together.
The score is a row's distance to its nearest rows, over that of the median row. The field 'odd_fields' names what makes it odd. A missing value skips its field.</source>
<translation>Chọn công cụ này để tìm các hàng khác với mọi hàng khác, theo cả trường chữ và trường số.
Điểm là khoảng cách của một hàng đến các hàng gần nhất, chia cho khoảng cách của hàng trung vị. Trường 'odd_fields' nêu điều khiến nó lạ. Giá trị thiếu thì bỏ qua trường đó.</translation>
</message>
<message>
<source>Choose this to find what appeared or vanished between two images of one place.
They may differ in grid, bands and light, and need not fit exactly. Unchanged ground scores near 1.</source>
<translation>Chọn công cụ này để tìm những gì xuất hiện hoặc biến mất giữa hai ảnh của cùng một nơi.
Chúng có thể khác lưới, kênh và ánh sáng, và không cần khớp chính xác. Mặt đất không đổi có điểm gần 1.</translation>
</message>
<message>
<source>Choose this to get IKDE's result on all cores. It is the IKDE tool under its published name.</source>
<translation>Chọn để có kết quả IKDE trên mọi lõi. Đây là công cụ IKDE dưới tên đã công bố.</translation>
</message>
<message>
<source>Choose this to get IKDE's result while the other cores stay free.</source>
<translation>Chọn để có kết quả IKDE mà các lõi khác vẫn rảnh.</translation>
</message>
<message>
<source>Choose this to give other data the classes of an earlier run.
They must have the same bands or fields, in the same units.</source>
<translation>Chọn để gán cho dữ liệu khác các lớp của một lần chạy trước.
Dữ liệu phải có cùng kênh hoặc trường, cùng đơn vị.</translation>
</message>
<message>
<source>Choose this to learn whether there are clusters at all, and how many. If there are none, the count is 1.</source>
<translation>Chọn để biết có cụm hay không, và có bao nhiêu. Nếu không có, số cụm là 1.</translation>
</message>
<message>
<source>Choose this to list, for every feature, the others that are most like it.
All pairs are compared, so time grows with the square of the rows.</source>
<translation>Chọn để liệt kê, cho mỗi đối tượng, các đối tượng giống nó nhất.
Mọi cặp đều được so sánh nên thời gian tăng theo bình phương số hàng.</translation>
</message>
<message>
<source>Choose this to measure how well a score raster finds known targets.
AUC and average precision count pixels. The detection rate counts objects: a target is found by a detection within 3 pixels of it. GSNR and BSF compare the original image with the residual.</source>
<translation>Chọn để đo mức độ một raster điểm số tìm ra các mục tiêu đã biết.
AUC và độ chính xác trung bình tính theo điểm ảnh. Tỷ lệ phát hiện tính theo đối tượng: mục tiêu được tìm thấy khi có phát hiện cách nó không quá 3 điểm ảnh. GSNR và BSF so sánh ảnh gốc với phần dư.</translation>
</message>
<message>
<source>Choose this to report a map's accuracy and areas, or to compare labellings from any tool.
Known classes give a confusion matrix, overall accuracy, kappa and each class's figures. The other indices use a sample of the raw values; without memberships, those of fuzzy c-means stand in.</source>
<translation>Chọn công cụ này để báo cáo độ chính xác và diện tích của bản đồ, hoặc so sánh các cách gán nhãn từ bất kỳ công cụ nào.
Các lớp đã biết cho ma trận nhầm lẫn, độ chính xác tổng thể, kappa và số liệu của từng lớp. Các chỉ số khác dùng một mẫu giá trị gốc; nếu không có độ thuộc thì dùng độ thuộc của c-means mờ.</translation>
</message>
<message>
<source>Choose this to see where the classes are uncertain: each membership is an interval.</source>
<translation>Chọn để thấy nơi các lớp không chắc chắn: mỗi độ thuộc là một khoảng.</translation>
</message>
<message>
<source>Choose this to turn any score raster into ranked points or outlines.
Peaks that no deep valley parts are one object. An outline lies at half of its peak's height.</source>
<translation>Chọn để biến raster điểm số bất kỳ thành các điểm hoặc đường bao có xếp hạng.
Các đỉnh không bị thung lũng sâu ngăn cách là một đối tượng. Đường bao nằm ở nửa chiều cao của đỉnh.</translation>
</message>
<message>
<source>Choose this to turn the clusters of a saved model into named classes.
Then apply the new model to get the map.</source>
<translation>Chọn để biến các cụm của mô hình đã lưu thành các lớp có tên.
Sau đó áp dụng mô hình mới để có bản đồ.</translation>
</message>
<message>
<source>Choose this when the target's colour or spectrum is rare in the scene, whatever surrounds it.
The score is -ln of the kernel density of all valid pixels at the pixel's value.</source>
<translation>Chọn khi màu hoặc phổ của mục tiêu hiếm trong cảnh, bất kể xung quanh là gì.
Điểm số là -ln của mật độ hạt nhân của mọi điểm ảnh hợp lệ tại giá trị của điểm ảnh.</translation>
</message>
<message>
<source>Choose this when you have one example and want others of its colours or texture.
A window slides over an image, or over each image in a folder. Of an example layer the selected features are used; without a selection, the confirmed detections, or else all features.</source>
<translation>Chọn khi bạn có một mẫu và muốn tìm những thứ cùng màu hoặc kết cấu.
Một cửa sổ trượt trên ảnh, hoặc trên từng ảnh trong thư mục. Với lớp mẫu, các đối tượng đang chọn được dùng; nếu không chọn gì, dùng các phát hiện đã xác nhận, hoặc tất cả.</translation>
</message>
<message>
<source>Choose this when you have the target's spectrum, or can point at some of it in the image.
A perfect match scores 1. Reflectance may run to 1, 100 or 10,000 in the spectrum and in the image.</source>
<translation>Chọn công cụ này khi bạn có phổ của mục tiêu, hoặc có thể chỉ ra một phần của nó trên ảnh.
Khớp hoàn toàn có điểm 1. Độ phản xạ có thể chạy đến 1, 100 hoặc 10.000 trong phổ và trong ảnh.</translation>
</message>
<message>
<source>City-block</source>
<translation>Manhattan</translation>
</message>
<message>
<source>Class</source>
<translation>Lớp</translation>
</message>
<message>
<source>Class field</source>
<translation>Trường lớp</translation>
</message>
<message>
<source>Clips that cannot be read come last, with the cause.</source>
<translation>Các đoạn không đọc được xếp cuối, kèm nguyên nhân.</translation>
</message>
<message>
<source>Clouds and shadows of HLS Fmask</source>
<translation>Mây và bóng mây theo HLS Fmask</translation>
</message>
<message>
<source>Clouds and shadows of Landsat QA_PIXEL</source>
<translation>Mây và bóng mây của Landsat QA_PIXEL</translation>
</message>
<message>
<source>Clouds and shadows of Sentinel-2 SCL</source>
<translation>Mây và bóng mây của Sentinel-2 SCL</translation>
</message>
<message>
<source>Cluster</source>
<translation>Cụm</translation>
</message>
<message>
<source>Cluster model</source>
<translation>Mô hình cụm</translation>
</message>
<message>
<source>Cluster rasters</source>
<translation>Phân cụm raster</translation>
</message>
<message>
<source>Cluster tables</source>
<translation>Phân cụm bảng</translation>
</message>
<message>
<source>Cluster validity</source>
<translation>Đánh giá phân cụm</translation>
</message>
<message>
<source>Clustering needs at least two rows with numbers.</source>
<translation>Phân cụm cần ít nhất hai hàng có số.</translation>
</message>
<message>
<source>Clusters</source>
<translation>Các cụm</translation>
</message>
<message>
<source>Clusters of {name}</source>
<translation>Các cụm của {name}</translation>
</message>
<message>
<source>Colour histogram</source>
<translation>Biểu đồ màu</translation>
</message>
<message>
<source>Colours to favour</source>
<translation>Màu ưu tiên</translation>
</message>
<message>
<source>Compared with their background.</source>
<translation>So với nền của chúng.</translation>
</message>
<message>
<source>Comparing the pictures...</source>
<translation>Đang so sánh các ảnh...</translation>
</message>
<message>
<source>Comparing {rows:,} rows with {references:,} would take too long. Use fewer.</source>
<translation>So sánh {rows:,} hàng với {references:,} sẽ quá lâu. Hãy dùng ít hơn.</translation>
</message>
<message>
<source>Computed on the GPU: {card}.</source>
<translation>Đã tính trên GPU: {card}.</translation>
</message>
<message>
<source>Computed on the processor. Threads: {count}.</source>
<translation>Đã tính trên bộ xử lý. Số luồng: {count}.</translation>
</message>
<message>
<source>Confirm</source>
<translation>Xác nhận</translation>
</message>
<message>
<source>Confirmed</source>
<translation>Đã xác nhận</translation>
</message>
<message>
<source>Confirmed: {count}</source>
<translation>Đã xác nhận: {count}</translation>
</message>
<message>
<source>Confusion matrix</source>
<translation>Ma trận nhầm lẫn</translation>
</message>
<message>
<source>Copied</source>
<translation>Đã sao chép</translation>
</message>
<message>
<source>Correlogram</source>
<translation>Biểu đồ tương quan màu</translation>
</message>
<message>
<source>Correlograms also see how colours are arranged.</source>
<translation>Biểu đồ tương quan còn xét cách các màu sắp xếp.</translation>
</message>
<message>
<source>Correlograms have their own, unless this is MSM. MSM gives a score from 0 up.</source>
<translation>Biểu đồ tương quan có khoảng cách riêng, trừ khi chọn MSM. MSM cho điểm từ 0 trở lên.</translation>
</message>
<message>
<source>Cosine</source>
<translation>Cosin</translation>
</message>
<message>
<source>Dark</source>
<translation>Tối</translation>
</message>
<message>
<source>Dask scheduler</source>
<translation>Bộ lập lịch Dask</translation>
</message>
<message>
<source>Davies-Bouldin index (lower is better)</source>
<translation>Chỉ số Davies-Bouldin (thấp là tốt)</translation>
</message>
<message>
<source>Degrees</source>
<translation>Độ</translation>
</message>
<message>
<source>Descriptor</source>
<translation>Bộ mô tả</translation>
</message>
<message>
<source>Detections</source>
<translation>Các phát hiện</translation>
</message>
<message>
<source>Detections are ready.</source>
<translation>Các phát hiện đã sẵn sàng.</translation>
</message>
<message>
<source>Detections that changed</source>
<translation>Số phát hiện đã thay đổi</translation>
</message>
<message>
<source>Distance</source>
<translation>Khoảng cách</translation>
</message>
<message>
<source>Dunn index (higher is better)</source>
<translation>Chỉ số Dunn (cao là tốt)</translation>
</message>
<message>
<source>Each cluster's mean of each feature, in the input's units.</source>
<translation>Trung bình từng đặc trưng của mỗi cụm, theo đơn vị đầu vào.</translation>
</message>
<message>
<source>Each cluster's size, centre and weights, and the validity.</source>
<translation>Kích thước, tâm, trọng số của mỗi cụm và các chỉ số đánh giá.</translation>
</message>
<message>
<source>Each image's best window is ranked.</source>
<translation>Cửa sổ tốt nhất của mỗi ảnh được xếp hạng.</translation>
</message>
<message>
<source>Each is a set of centres.</source>
<translation>Mỗi hạt là một tập các tâm.</translation>
</message>
<message>
<source>Each pixel's score, and each object's rank, is compared with the known targets. {share:.0%} of the {count} targets come with at most {alarms} false alarms, and the area under the ROC curve is {auc:.3f}.</source>
<translation>Điểm của mỗi điểm ảnh và hạng của mỗi đối tượng được so với các mục tiêu đã biết. {share:.0%} trong {count} mục tiêu được tìm thấy với tối đa {alarms} báo động giả, và diện tích dưới đường ROC là {auc:.3f}.</translation>
</message>
<message>
<source>Each unnamed cluster counts as the class that it meets most, which flatters the map.</source>
<translation>Mỗi cụm chưa có tên được tính là lớp mà nó gặp nhiều nhất, điều này làm bản đồ có vẻ tốt hơn.</translation>
</message>
<message>
<source>Earlier image</source>
<translation>Ảnh trước</translation>
</message>
<message>
<source>Elevation model</source>
<translation>Mô hình độ cao</translation>
</message>
<message>
<source>Empty cells are unknown.</source>
<translation>Ô trống là chưa biết.</translation>
</message>
<message>
<source>Empty takes all bands but alpha, quality layers and bad bands.</source>
<translation>Để trống sẽ lấy mọi kênh trừ alpha, lớp chất lượng và kênh hỏng.</translation>
</message>
<message>
<source>Empty takes all fields that hold numbers, but identifiers and labels.</source>
<translation>Để trống sẽ lấy mọi trường chứa số, trừ mã định danh và nhãn.</translation>
</message>
<message>
<source>Epanechnikov</source>
<translation>Epanechnikov</translation>
</message>
<message>
<source>Equal variance</source>
<translation>Cùng phương sai</translation>
</message>
<message>
<source>Estimate the density from this many pixels where the exact sum would be slow. 0 takes all.</source>
<translation>Ước lượng mật độ từ ngần này điểm ảnh khi tổng chính xác quá chậm. 0 lấy tất cả.</translation>
</message>
<message>
<source>Euclidean</source>
<translation>Euclid</translation>
</message>
<message>
<source>Evaluate scores</source>
<translation>Đánh giá điểm số</translation>
</message>
<message>
<source>Evaluation of {name}</source>
<translation>Đánh giá {name}</translation>
</message>
<message>
<source>Every value but 0</source>
<translation>Mọi giá trị khác 0</translation>
</message>
<message>
<source>Example</source>
<translation>Mẫu</translation>
</message>
<message>
<source>Examples</source>
<translation>Mẫu</translation>
</message>
<message>
<source>Examples of classes</source>
<translation>Mẫu của các lớp</translation>
</message>
<message>
<source>Excluded values</source>
<translation>Giá trị bị loại</translation>
</message>
<message>
<source>Exclusion mask</source>
<translation>Mặt nạ loại trừ</translation>
</message>
<message>
<source>Expected width of a target. 0 is automatic.</source>
<translation>Chiều rộng dự kiến của mục tiêu. 0 là tự động.</translation>
</message>
<message>
<source>Exponential</source>
<translation>Hàm mũ</translation>
</message>
<message>
<source>Export marks</source>
<translation>Xuất đánh dấu</translation>
</message>
<message>
<source>Extract detections</source>
<translation>Trích xuất phát hiện</translation>
</message>
<message>
<source>False alarms</source>
<translation>Báo động giả</translation>
</message>
<message>
<source>False positive rate</source>
<translation>Tỷ lệ dương tính giả</translation>
</message>
<message>
<source>Favoured where the ground resolution is known.</source>
<translation>Được ưu tiên khi biết độ phân giải mặt đất.</translation>
</message>
<message>
<source>Feature ids, joined by lines if the input has geometry.</source>
<translation>Mã đối tượng, nối bằng đường nếu đầu vào có hình học.</translation>
</message>
<message>
<source>Feature-reducing c-means (FRFCM)</source>
<translation>C-means rút gọn đặc trưng (FRFCM)</translation>
</message>
<message>
<source>Feature-reducing co-clustering (FRFCoC)</source>
<translation>Đồng phân cụm rút gọn đặc trưng (FRFCoC)</translation>
</message>
<message>
<source>Features to keep</source>
<translation>Số đặc trưng giữ lại</translation>
</message>
<message>
<source>Field weights</source>
<translation>Trọng số trường</translation>
</message>
<message>
<source>Field {name} has numbers beyond {most:g}. Change its unit.</source>
<translation>Trường {name} có số vượt quá {most:g}. Hãy đổi đơn vị.</translation>
</message>
<message>
<source>Field {name} should hold dates, but has {cell}. Write all as 2020-12-31, or choose the fields.</source>
<translation>Trường {name} phải chứa ngày, nhưng có {cell}. Hãy viết tất cả theo dạng 2020-12-31, hoặc chọn các trường.</translation>
</message>
<message>
<source>Field {name} should hold numbers, but has {cell}. Correct it, or choose the fields.</source>
<translation>Trường {name} phải chứa số nhưng có {cell}. Hãy sửa, hoặc tự chọn các trường.</translation>
</message>
<message>
<source>Fields</source>
<translation>Các trường</translation>
</message>
<message>
<source>Fields left out, unless you choose them: {names}</source>
<translation>Các trường bị bỏ qua, trừ khi bạn chọn: {names}</translation>
</message>
<message>
<source>Fields used: {names}</source>
<translation>Các trường được dùng: {names}</translation>
</message>
<message>
<source>Files and folders that were not searched</source>
<translation>Tệp và thư mục chưa được tìm</translation>
</message>
<message>
<source>Find a known material</source>
<translation>Tìm vật liệu đã biết</translation>
</message>
<message>
<source>Find anomalies</source>
<translation>Tìm bất thường</translation>
</message>
<message>
<source>Find changes</source>
<translation>Tìm thay đổi</translation>
</message>
<message>
<source>Find more like this</source>
<translation>Tìm thêm những thứ giống thế này</translation>
</message>
<message>
<source>Find odd rows</source>
<translation>Tìm hàng lạ</translation>
</message>
<message>
<source>Find the frames</source>
<translation>Tìm các khung hình</translation>
</message>
<message>
<source>Finding odd rows needs at least {count} rows.</source>
<translation>Tìm hàng lạ cần ít nhất {count} hàng.</translation>
</message>
<message>
<source>First use: compiling for this processor. This takes some seconds, once.</source>
<translation>Lần dùng đầu: đang biên dịch cho bộ xử lý này. Việc này mất vài giây, chỉ một lần.</translation>
</message>
<message>
<source>Fitness</source>
<translation>Hàm thích nghi</translation>
</message>
<message>
<source>Fitted in {ITERATIONS} iterations and {SECONDS:.3f} s.</source>
<translation>Đã khớp sau {ITERATIONS} lần lặp và {SECONDS:.3f} giây.</translation>
</message>
<message>
<source>Flown, by the camera's clock</source>
<translation>Thời gian bay, theo đồng hồ máy ảnh</translation>
</message>
<message>
<source>Focal length (35 mm equivalent)</source>
<translation>Tiêu cự (tương đương 35 mm)</translation>
</message>
<message>
<source>Folder of clips</source>
<translation>Thư mục đoạn phim</translation>
</message>
<message>
<source>Folder of frames</source>
<translation>Thư mục khung hình</translation>
</message>
<message>
<source>Footprints</source>
<translation>Vùng phủ</translation>
</message>
<message>
<source>For GSNR and BSF. Unset, the scores stand for it.</source>
<translation>Cho GSNR và BSF. Nếu không đặt, dùng điểm số thay thế.</translation>
</message>
<message>
<source>For Gower and Mean-P, as in: depth: 2; cover: 0.5</source>
<translation>Cho Gower và Mean-P, ví dụ: depth: 2; cover: 0.5</translation>
</message>
<message>
<source>For Kk-NN as published, in 255ths of the image's range.</source>
<translation>Cho Kk-NN như đã công bố, tính bằng 1/255 dải giá trị của ảnh.</translation>
</message>
<message>
<source>For Kk-NN as published.</source>
<translation>Cho Kk-NN như đã công bố.</translation>
</message>
<message>
<source>For a computer that is offline: a copy of model.safetensors of timm/resnet18.a1_in1k.</source>
<translation>Cho máy không có mạng: bản sao model.safetensors của timm/resnet18.a1_in1k.</translation>
</message>
<message>
<source>For grey images and cubes. This side is favoured; the other is still searched.</source>
<translation>Cho ảnh xám và khối siêu phổ. Phía này được ưu tiên; phía kia vẫn được tìm.</translation>
</message>
<message>
<source>For labelling other data in the same way.</source>
<translation>Để gán nhãn dữ liệu khác theo cùng cách.</translation>
</message>
<message>
<source>For ordinal text, as in: risk: low &lt; medium &lt; high; size: S &lt; M &lt; L</source>
<translation>Cho chữ có thứ bậc, ví dụ: risk: low &lt; medium &lt; high; size: S &lt; M &lt; L</translation>
</message>
<message>
<source>For reviewing the detections without QGIS, offline. Its marks can be imported.</source>
<translation>Để duyệt các phát hiện không cần QGIS, ngoại tuyến. Có thể nhập các đánh dấu của nó.</translation>
</message>
<message>
<source>For the map of coverage.</source>
<translation>Cho bản đồ vùng phủ.</translation>
</message>
<message>
<source>For the scaled sample. 0 takes it from the scatter.</source>
<translation>Cho mẫu đã chuẩn hóa. 0 lấy từ độ phân tán.</translation>
</message>
<message>
<source>Frames searched</source>
<translation>Số khung hình đã tìm</translation>
</message>
<message>
<source>Fuzzifier</source>
<translation>Hệ số mờ</translation>
</message>
<message>
<source>Fuzzy c-means (FCM)</source>
<translation>C-means mờ (FCM)</translation>
</message>
<message>
<source>Fuzzy co-clustering (FCoC)</source>
<translation>Đồng phân cụm mờ (FCoC)</translation>
</message>
<message>
<source>GDAL gives no reason.</source>
<translation>GDAL không nêu lý do.</translation>
</message>
<message>
<source>GPX for a receiver, KML for Google Earth, or GeoJSON for CalTopo.</source>
<translation>GPX cho máy định vị, KML cho Google Earth, hoặc GeoJSON cho CalTopo.</translation>
</message>
<message>
<source>Gain in signal-to-noise ratio</source>
<translation>Độ lợi tỷ số tín hiệu trên nhiễu</translation>
</message>
<message>
<source>Gaussian</source>
<translation>Gauss</translation>
</message>
<message>
<source>Geometry</source>
<translation>Hình học</translation>
</message>
<message>
<source>Give 1 to {most} examples that lie on the image.</source>
<translation>Hãy cho từ 1 đến {most} mẫu nằm trên ảnh.</translation>
</message>
<message>
<source>Give either a spectrum or examples.</source>
<translation>Hãy cung cấp phổ hoặc mẫu, một trong hai.</translation>
</message>
<message>
<source>Give either an image or a folder.</source>
<translation>Hãy cho một ảnh hoặc một thư mục.</translation>
</message>
<message>
<source>Give the order of all levels of {name}, as in: {name}: {levels}</source>
<translation>Hãy cho thứ tự mọi mức của {name}, ví dụ: {name}: {levels}</translation>
</message>
<message>
<source>Gower and Mean-P are often better at finding the same class.</source>
<translation>Gower và Mean-P thường tìm cùng lớp tốt hơn.</translation>
</message>
<message>
<source>Ground seen</source>
<translation>Mặt đất đã quan sát</translation>
</message>
<message>
<source>Groups of cluster numbers, as in: 1+4, 2+5+6</source>
<translation>Các nhóm số hiệu cụm, ví dụ: 1+4, 2+5+6</translation>
</message>
<message>
<source>Guard rings</source>
<translation>Vòng bảo vệ</translation>
</message>
<message>
<source>Hand over</source>
<translation>Bàn giao</translation>
</message>
<message>
<source>Hand over to a ground team</source>
<translation>Bàn giao cho đội mặt đất</translation>
</message>
<message>
<source>Heading (degrees from north)</source>
<translation>Hướng (độ so với hướng bắc)</translation>
</message>
<message>
<source>Hectares</source>
<translation>Hecta</translation>
</message>
<message>
<source>Height above take-off (metres)</source>
<translation>Độ cao so với điểm cất cánh (mét)</translation>
</message>
<message>
<source>Higher is more anomalous.</source>
<translation>Càng cao càng bất thường.</translation>
</message>
<message>
<source>Holds each feature's class. Unset, the field that is named like class or label.</source>
<translation>Chứa lớp của mỗi đối tượng. Nếu bỏ trống, dùng trường có tên như class hoặc label.</translation>
</message>
<message>
<source>How many are allowed for the detection rate.</source>
<translation>Số lượng cho phép khi tính tỷ lệ phát hiện.</translation>
</message>
<message>
<source>How many to list for each feature.</source>
<translation>Số lượng liệt kê cho mỗi đối tượng.</translation>
</message>
<message>
<source>How much each cluster shares in a pixel or row; they sum to 1.</source>
<translation>Mức mỗi cụm góp vào một điểm ảnh hoặc hàng; tổng bằng 1.</translation>
</message>
<message>
<source>How much each feature defines each cluster.</source>
<translation>Mức mỗi đặc trưng xác định từng cụm.</translation>
</message>
<message>
<source>How well each count parts the data</source>
<translation>Mỗi số cụm phân chia dữ liệu tốt đến đâu</translation>
</message>
<message>
<source>Hypercube</source>
<translation>Siêu lập phương</translation>
</message>
<message>
<source>IKDE on all cores (GP-MC)</source>
<translation>IKDE trên mọi lõi (GP-MC)</translation>
</message>
<message>
<source>IKDE on one thread (GP-KDT)</source>
<translation>IKDE trên một luồng (GP-KDT)</translation>
</message>
<message>
<source>IKDE on the GPU (GP-PC)</source>
<translation>IKDE trên GPU (GP-PC)</translation>
</message>
<message>
<source>If all three lists are empty, text is nominal, numbers and dates are numeric, and identifiers and labels are left out.</source>
<translation>Nếu cả ba danh sách trống, văn bản là định danh, số và ngày là dạng số, còn mã và nhãn bị bỏ qua.</translation>
</message>
<message>
<source>If installnetwork has been run.</source>
<translation>Nếu đã chạy installnetwork.</translation>
</message>
<message>
<source>Image</source>
<translation>Ảnh</translation>
</message>
<message>
<source>Image in the table of boxes</source>
<translation>Ảnh trong bảng các hộp</translation>
</message>
<message>
<source>Image quality index (higher is better)</source>
<translation>Chỉ số chất lượng ảnh (cao là tốt)</translation>
</message>
<message>
<source>Import marks</source>
<translation>Nhập đánh dấu</translation>
</message>
<message>
<source>In field {name}, day and month cannot be told apart. Write dates as 2020-12-31.</source>
<translation>Trong trường {name}, không phân biệt được ngày và tháng. Hãy ghi ngày dạng 2020-12-31.</translation>
</message>
<message>
<source>In field {name}, the comma of {cell} may mark decimals or thousands. Save the table without grouping.</source>
<translation>Trong trường {name}, dấu phẩy của {cell} có thể là dấu thập phân hoặc hàng nghìn. Hãy lưu bảng không có dấu phân nhóm.</translation>
</message>
<message>
<source>In place of a spectrum: points or polygons on the material.</source>
<translation>Thay cho phổ: các điểm hoặc đa giác trên vật liệu.</translation>
</message>
<message>
<source>In the DEM's metres. Unset, that under the first frame.</source>
<translation>Theo mét của DEM. Nếu không đặt, lấy độ cao dưới khung hình đầu tiên.</translation>
</message>
<message>
<source>In the image's raw units, for the exact density. 0 is automatic.</source>
<translation>Theo đơn vị gốc của ảnh, cho mật độ chính xác. 0 là tự động.</translation>
</message>
<message>
<source>In the image's units.</source>
<translation>Theo đơn vị của ảnh.</translation>
</message>
<message>
<source>Indices</source>
<translation>Các chỉ số</translation>
</message>
<message>
<source>Install the network for people</source>
<translation>Cài mạng nhận biết người</translation>
</message>
<message>
<source>Intersection</source>
<translation>Giao</translation>
</message>
<message>
<source>Interval-valued co-clustering (IVFCoC)</source>
<translation>Đồng phân cụm giá trị khoảng (IVFCoC)</translation>
</message>
<message>
<source>It ends after so many.</source>
<translation>Dừng sau chừng này lần.</translation>
</message>
<message>
<source>It is a link that leads nowhere.</source>
<translation>Đây là liên kết không dẫn tới đâu.</translation>
</message>
<message>
<source>It is a video. Export its frames as JPEG.</source>
<translation>Đây là video. Hãy xuất các khung hình thành JPEG.</translation>
</message>
<message>
<source>It is fitted on a sample of the pixels, then labels them all.</source>
<translation>Mô hình được khớp trên một mẫu điểm ảnh, rồi gán nhãn cho tất cả.</translation>
</message>
<message>
<source>It pays with a given bandwidth, on floats or on more than three bands.</source>
<translation>Có lợi khi đã cho băng thông, với số thực hoặc với hơn ba kênh.</translation>
</message>
<message>
<source>It stays at one pixel while the ground moves.</source>
<translation>Nó đứng yên tại một điểm ảnh trong khi mặt đất di chuyển.</translation>
</message>
<message>
<source>Iteration ends when no membership changes by more.</source>
<translation>Việc lặp dừng khi không độ thuộc nào thay đổi nhiều hơn mức này.</translation>
</message>
<message>
<source>Iterations</source>
<translation>Số lần lặp</translation>
</message>
<message>
<source>Its bands have their gaps in different places, and only {share:.0%} of the pixels have enough of them. Choose bands that overlap.</source>
<translation>Các kênh bị khuyết ở những chỗ khác nhau, và chỉ {share:.0%} điểm ảnh có đủ kênh. Hãy chọn các kênh chồng lên nhau.</translation>
</message>
<message>
<source>Its first band gives GSNR and BSF.</source>
<translation>Kênh đầu tiên dùng để tính GSNR và BSF.</translation>
</message>
<message>
<source>Its format cannot be read. Convert it to JPEG or TIFF.</source>
<translation>Không đọc được định dạng này. Hãy chuyển sang JPEG hoặc TIFF.</translation>
</message>
<message>
<source>KML and GPX need places on the earth, and this image has no CRS. Use .gpkg.</source>
<translation>KML và GPX cần vị trí trên Trái Đất, mà ảnh này không có hệ tọa độ. Hãy dùng .gpkg.</translation>
</message>
<message>
<source>Kappa</source>
<translation>Kappa</translation>
</message>
<message>
<source>Kept features</source>
<translation>Đặc trưng được giữ</translation>
</message>
<message>
<source>Kernel</source>
<translation>Hạt nhân</translation>
</message>
<message>
<source>Kernel width</source>
<translation>Độ rộng hạt nhân</translation>
</message>
<message>
<source>Kk-NN as published</source>
<translation>Kk-NN như đã công bố</translation>
</message>
<message>
<source>Known classes</source>
<translation>Các lớp đã biết</translation>
</message>
<message>
<source>Known targets</source>
<translation>Mục tiêu đã biết</translation>
</message>
<message>
<source>Larger gives softer memberships.</source>
<translation>Càng lớn độ thuộc càng mềm.</translation>
</message>
<message>
<source>Largest object</source>
<translation>Đối tượng lớn nhất</translation>
</message>
<message>
<source>Least shared fields</source>
<translation>Số trường chung tối thiểu</translation>
</message>
<message>
<source>Leave out the examples</source>
<translation>Bỏ qua các mẫu</translation>
</message>
<message>
<source>Left out, as all rows have one value: {names}</source>
<translation>Bị bỏ vì mọi hàng có cùng giá trị: {names}</translation>
</message>
<message>
<source>Left out, as the reference lacks them: {names}</source>
<translation>Bị bỏ qua vì mẫu tham chiếu không có: {names}</translation>
</message>
<message>
<source>Length of an object in map units, or in pixels if the image has none. 0 sets no limit.</source>
<translation>Chiều dài đối tượng theo đơn vị bản đồ, hoặc điểm ảnh nếu ảnh không có. 0 là không giới hạn.</translation>
</message>
<message>
<source>Length {value:.1f} m</source>
<translation>Dài {value:.1f} m</translation>
</message>
<message>
<source>Like a person {value:.0%}</source>
<translation>Giống người {value:.0%}</translation>
</message>
<message>
<source>Look for</source>
<translation>Tìm</translation>
</message>
<message>
<source>Lower fuzzifier</source>
<translation>Hệ số mờ dưới</translation>
</message>
<message>
<source>Lowest anomalous score. Unset, the mask takes an automatic one and weak detections are kept.</source>
<translation>Điểm bất thường thấp nhất. Nếu không đặt, mặt nạ dùng ngưỡng tự động và các phát hiện yếu vẫn được giữ.</translation>
</message>
<message>
<source>MSM takes no weights. Choose Gower or Mean-P, or clear the weights.</source>
<translation>MSM không nhận trọng số. Hãy chọn Gower hoặc Mean-P, hoặc xóa trọng số.</translation>
</message>
<message>
<source>MSM: rare shared values count most</source>
<translation>MSM: giá trị chung hiếm được tính nhiều nhất</translation>
</message>
<message>
<source>Mapped (rows), known (columns)</source>
<translation>Bản đồ (hàng), đã biết (cột)</translation>
</message>
<message>
<source>Marks</source>
<translation>Đánh dấu</translation>
</message>
<message>
<source>Marks of no detection</source>
<translation>Đánh dấu không thuộc phát hiện nào</translation>
</message>
<message>
<source>Matched filter</source>
<translation>Bộ lọc phối hợp</translation>
</message>
<message>
<source>Matches</source>
<translation>Kết quả khớp</translation>
</message>
<message>
<source>Max-median</source>
<translation>Trung vị cực đại</translation>
</message>
<message>
<source>Mean squared error (lower is better)</source>
<translation>Sai số bình phương trung bình (thấp là tốt)</translation>
</message>
<message>
<source>Mean, in the input's units</source>
<translation>Trung bình, theo đơn vị đầu vào</translation>
</message>
<message>
<source>Measure</source>
<translation>Độ đo</translation>
</message>
<message>
<source>Membership temperature (Tu)</source>
<translation>Nhiệt độ của độ thuộc (Tu)</translation>
</message>
<message>
<source>Memberships</source>
<translation>Độ thuộc</translation>
</message>
<message>
<source>Merge</source>
<translation>Gộp</translation>
</message>
<message>
<source>Merge and name clusters</source>
<translation>Gộp và đặt tên cụm</translation>
</message>
<message>
<source>Method</source>
<translation>Phương pháp</translation>
</message>
<message>
<source>More like the confirmed</source>
<translation>Thêm cái giống đã xác nhận</translation>
</message>
<message>
<source>Most clusters</source>
<translation>Số cụm tối đa</translation>
</message>
<message>
<source>Most detections</source>
<translation>Số phát hiện tối đa</translation>
</message>
<message>
<source>Most iterations</source>
<translation>Số lần lặp tối đa</translation>
</message>
<message>
<source>Most similar neighbours (MSM)</source>
<translation>Láng giềng giống nhất (MSM)</translation>
</message>
<message>
<source>Name</source>
<translation>Tên</translation>
</message>
<message>
<source>Name in the library</source>
<translation>Tên trong thư viện</translation>
</message>
<message>
<source>Names</source>
<translation>Các tên</translation>
</message>
<message>
<source>Needs an NVIDIA card and CuPy.</source>
<translation>Cần card NVIDIA và CuPy.</translation>
</message>
<message>
<source>Neighbours</source>
<translation>Số láng giềng</translation>
</message>
<message>
<source>Network file</source>
<translation>Tệp mạng</translation>
</message>
<message>
<source>Next</source>
<translation>Tiếp</translation>
</message>
<message>
<source>No GPU with CuPy was found. The same result is computed on the processor.</source>
<translation>Không tìm thấy GPU có CuPy. Bộ xử lý sẽ tính ra cùng kết quả.</translation>
</message>
<message>
<source>No detection is confirmed, so the order stays.</source>
<translation>Chưa có phát hiện nào được xác nhận, nên thứ tự giữ nguyên.</translation>
</message>
<message>
<source>No detection is confirmed, so there are no waypoints.</source>
<translation>Chưa có phát hiện nào được xác nhận, nên không có điểm tọa độ.</translation>
</message>
<message>
<source>No detection to show.</source>
<translation>Không có phát hiện để hiển thị.</translation>
</message>
<message>
<source>No example lies in these clusters, which keep their numbers: {names}</source>
<translation>Không có mẫu nào nằm trong các cụm này, chúng giữ số của mình: {names}</translation>
</message>
<message>
<source>No example lies on a valid pixel of the image.</source>
<translation>Không có mẫu nào nằm trên điểm ảnh hợp lệ.</translation>
</message>
<message>
<source>No field can be compared. QGIS reads these fields: {names}.</source>
<translation>Không trường nào so sánh được. QGIS đọc được các trường: {names}.</translation>
</message>
<message>
<source>No field holds numbers. QGIS reads these fields: {names}.</source>
<translation>Không trường nào chứa số. QGIS đọc được các trường: {names}.</translation>
</message>
<message>
<source>No field tells the rows apart.</source>
<translation>Không trường nào phân biệt được các hàng.</translation>
</message>
<message>
<source>No frame could be searched. {name}: {cause}</source>
<translation>Không tìm được trong khung hình nào. {name}: {cause}</translation>
</message>
<message>
<source>No image in the folder could be searched.</source>
<translation>Không tìm được trong ảnh nào của thư mục.</translation>
</message>
<message>
<source>No pixel is valid: all are nodata, masked, excluded or outside the area.</source>
<translation>Không điểm ảnh nào hợp lệ: tất cả là nodata, bị che, bị loại hoặc ngoài vùng.</translation>
</message>
<message>
<source>Nominal fields</source>
<translation>Trường định danh</translation>
</message>
<message>
<source>None</source>
<translation>Không</translation>
</message>
<message>
<source>None of the marks belongs to these detections. They come from another search.</source>
<translation>Không đánh dấu nào thuộc các phát hiện này. Chúng đến từ lần tìm kiếm khác.</translation>
</message>
<message>
<source>Not placed: its position is not known.</source>
<translation>Chưa định vị: không biết vị trí.</translation>
</message>
<message>
<source>Not seen</source>
<translation>Chưa quan sát</translation>
</message>
<message>
<source>Not seen, between the frames</source>
<translation>Chưa quan sát, giữa các khung hình</translation>
</message>
<message>
<source>Not seen, of the area</source>
<translation>Chưa quan sát, trong khu vực</translation>
</message>
<message>
<source>Note</source>
<translation>Ghi chú</translation>
</message>
<message>
<source>Number of clusters</source>
<translation>Số cụm</translation>
</message>
<message>
<source>Number of clusters (SACT)</source>
<translation>Số cụm (SACT)</translation>
</message>
<message>
<source>Number of detections</source>
<translation>Số phát hiện</translation>
</message>
<message>
<source>Number of waypoints</source>
<translation>Số điểm tọa độ</translation>
</message>
<message>
<source>Numbered from 1 by size; 0 is nodata.</source>
<translation>Đánh số từ 1 theo kích thước; 0 là nodata.</translation>
</message>
<message>
<source>Numbers stored as text count as numbers. A row with missing values joins the cluster nearest in the fields that it has; a row with none gets no cluster.</source>
<translation>Số lưu dạng chữ vẫn được tính là số. Hàng thiếu giá trị thuộc về cụm gần nhất theo các trường nó có; hàng không có giá trị nào thì không có cụm.</translation>
</message>
<message>
<source>Numeric fields</source>
<translation>Trường định lượng</translation>
</message>
<message>
<source>Objective (HFCoC)</source>
<translation>Hàm mục tiêu (HFCoC)</translation>
</message>
<message>
<source>Odd side of the published methods' window. 0 takes 5, spread out for a larger target.</source>
<translation>Cạnh lẻ của cửa sổ trong các phương pháp đã công bố. 0 lấy 5, giãn ra cho mục tiêu lớn hơn.</translation>
</message>
<message>
<source>Of any detector or flight, with their marks.</source>
<translation>Của bất kỳ bộ phát hiện hay chuyến bay nào, kèm đánh dấu.</translation>
</message>
<message>
<source>Of the Gaussian. Unset, it is 1, or 0 for 20 bands or more.</source>
<translation>Của hàm Gauss. Nếu bỏ trống là 1, hoặc 0 với 20 kênh trở lên.</translation>
</message>
<message>
<source>One band or field for each cluster.</source>
<translation>Mỗi cụm một kênh hoặc trường.</translation>
</message>
<message>
<source>One cell for each window. Not written for a folder.</source>
<translation>Mỗi cửa sổ một ô. Không ghi khi tìm trong thư mục.</translation>
</message>
<message>
<source>One for each object.</source>
<translation>Mỗi đối tượng một hình.</translation>
</message>
<message>
<source>One or more files that pages exported, such as marks.csv.</source>
<translation>Một hoặc nhiều tệp do các trang xuất ra, như marks.csv.</translation>
</message>
<message>
<source>One ranked point for each object.</source>
<translation>Mỗi đối tượng một điểm có xếp hạng.</translation>
</message>
<message>
<source>Only what lies in these polygons is used. Any CRS.</source>
<translation>Chỉ dùng phần nằm trong các đa giác này. Hệ tọa độ bất kỳ.</translation>
</message>
<message>
<source>Only {found} of {count} clusters are distinct; the others fell together with them.</source>
<translation>Chỉ {found} trong {count} cụm là khác biệt; các cụm còn lại đã trùng vào chúng.</translation>
</message>
<message>
<source>Open a satellite product</source>
<translation>Mở sản phẩm vệ tinh</translation>
</message>
<message>
<source>Or a folder of images</source>
<translation>Hoặc một thư mục ảnh</translation>
</message>
<message>
<source>Order of levels</source>
<translation>Thứ tự các mức</translation>
</message>
<message>
<source>Ordinal fields</source>
<translation>Trường thứ bậc</translation>
</message>
<message>
<source>Original image</source>
<translation>Ảnh gốc</translation>
</message>
<message>
<source>Other detectors</source>
<translation>Bộ phát hiện khác</translation>
</message>
<message>
<source>Other sighting</source>
<translation>Lần thấy khác</translation>
</message>
<message>
<source>Otherwise a cluster stands for the class of its name, or else for the one that it meets most.</source>
<translation>Nếu không, một cụm đại diện cho lớp cùng tên, hoặc lớp mà nó gặp nhiều nhất.</translation>
</message>
<message>
<source>Outlines</source>
<translation>Đường bao</translation>
</message>
<message>
<source>Overall accuracy</source>
<translation>Độ chính xác tổng thể</translation>
</message>
<message>
<source>Overall accuracy is {overall:.1%} and kappa {kappa:.3f}, over {count:,} pixels or rows of known class.</source>
<translation>Độ chính xác tổng thể là {overall:.1%} và kappa là {kappa:.3f}, trên {count:,} điểm ảnh hoặc hàng đã biết lớp.</translation>
</message>
<message>
<source>Pairs with fewer values in common get no similarity.</source>
<translation>Cặp có ít giá trị chung hơn sẽ không có độ tương tự.</translation>
</message>
<message>
<source>Particles</source>
<translation>Số hạt</translation>
</message>
<message>
<source>Partition coefficient (MHFCoC)</source>
<translation>Hệ số phân hoạch (MHFCoC)</translation>
</message>
<message>
<source>Partition coefficient (higher is better)</source>
<translation>Hệ số phân hoạch (cao là tốt)</translation>
</message>
<message>
<source>Partition entropy (lower is better)</source>
<translation>Entropy phân hoạch (thấp là tốt)</translation>
</message>
<message>
<source>People first</source>
<translation>Ưu tiên người</translation>
</message>
<message>
<source>People would be listed sooner with the pretrained network. Run installnetwork once.</source>
<translation>Người sẽ được liệt kê sớm hơn với mạng đã huấn luyện sẵn. Hãy chạy installnetwork một lần.</translation>
</message>
<message>
<source>Pitch (-90 is straight down)</source>
<translation>Góc nghiêng (-90 là thẳng xuống)</translation>
</message>
<message>
<source>Pixels</source>
<translation>Điểm ảnh</translation>
</message>
<message>
<source>Pixels to leave out, such as clouds. Any grid.</source>
<translation>Điểm ảnh cần bỏ, như mây. Lưới bất kỳ.</translation>
</message>
<message>
<source>Points</source>
<translation>Điểm</translation>
</message>
<message>
<source>Points or polygons with a class, or a raster in which 0 and nodata are unknown.</source>
<translation>Điểm hoặc đa giác có lớp, hoặc raster trong đó 0 và nodata là chưa biết.</translation>
</message>
<message>
<source>Points or polygons with a class. Each cluster takes the name of the class that it meets most.</source>
<translation>Điểm hoặc đa giác có lớp. Mỗi cụm lấy tên của lớp mà nó gặp nhiều nhất.</translation>
</message>
<message>
<source>Points, lines or polygons, or a raster that is not 0 on targets, in any CRS. Or a table of boxes in pixels: xmin, ymin, xmax, ymax, and an image's name if it lists several.</source>
<translation>Điểm, đường hoặc đa giác, hoặc raster khác 0 trên mục tiêu, trong CRS bất kỳ. Hoặc bảng các hộp theo điểm ảnh: xmin, ymin, xmax, ymax, và tên ảnh nếu có nhiều ảnh.</translation>
</message>
<message>
<source>Polygons, detections or a small image.</source>
<translation>Đa giác, các phát hiện hoặc một ảnh nhỏ.</translation>
</message>
<message>
<source>Precision</source>
<translation>Độ chính xác</translation>
</message>
<message>
<source>Precision and recall, by pixels</source>
<translation>Độ chuẩn xác và độ thu hồi, theo điểm ảnh</translation>
</message>
<message>
<source>Predicted background</source>
<translation>Nền dự đoán</translation>
</message>
<message>
<source>Prepare and evaluate</source>
<translation>Chuẩn bị và đánh giá</translation>
</message>
<message>
<source>Previous</source>
<translation>Trước</translation>
</message>
<message>
<source>Print confirmed</source>
<translation>In phần đã xác nhận</translation>
</message>
<message>
<source>Producer's accuracy</source>
<translation>Độ chính xác của nhà sản xuất</translation>
</message>
<message>
<source>Product</source>
<translation>Sản phẩm</translation>
</message>
<message>
<source>Quadratic form</source>
<translation>Dạng toàn phương</translation>
</message>
<message>
<source>Quartic</source>
<translation>Bậc bốn</translation>
</message>
<message>
<source>ROC curve, by pixels</source>
<translation>Đường ROC, theo điểm ảnh</translation>
</message>
<message>
<source>Random seed</source>
<translation>Hạt giống ngẫu nhiên</translation>
</message>
<message>
<source>Rank features by similarity (MSM)</source>
<translation>Xếp hạng đối tượng theo độ tương tự (MSM)</translation>
</message>
<message>
<source>Rank similar video clips</source>
<translation>Xếp hạng đoạn phim tương tự</translation>
</message>
<message>
<source>Rank {value}</source>
<translation>Hạng {value}</translation>
</message>
<message>
<source>Ranked clips</source>
<translation>Đoạn phim đã xếp hạng</translation>
</message>
<message>
<source>Ranked features</source>
<translation>Đối tượng đã xếp hạng</translation>
</message>
<message>
<source>Ranked objects with their size and shape.</source>
<translation>Đối tượng có xếp hạng, kèm kích thước và hình dạng.</translation>
</message>
<message>
<source>Rare values (KDE)</source>
<translation>Giá trị hiếm (KDE)</translation>
</message>
<message>
<source>Rare values near keypoints (IKDE)</source>
<translation>Giá trị hiếm gần điểm đặc trưng (IKDE)</translation>
</message>
<message>
<source>Recall</source>
<translation>Độ bao phủ</translation>
</message>
<message>
<source>Reed-Xiaoli detector (RX)</source>
<translation>Bộ phát hiện Reed-Xiaoli (RX)</translation>
</message>
<message>
<source>Reference features</source>
<translation>Đối tượng tham chiếu</translation>
</message>
<message>
<source>Reference sample</source>
<translation>Mẫu tham chiếu</translation>
</message>
<message>
<source>Refers to the product's files, so keep them.</source>
<translation>Tham chiếu tới các tệp của sản phẩm, nên hãy giữ chúng.</translation>
</message>
<message>
<source>Reject</source>
<translation>Loại</translation>
</message>
<message>
<source>Rejected</source>
<translation>Đã bác bỏ</translation>
</message>
<message>
<source>Replace the brief beside the waypoints?</source>
<translation>Thay bản tóm tắt bên cạnh các điểm tọa độ?</translation>
</message>
<message>
<source>Replaces what the tags of every frame say.</source>
<translation>Thay cho giá trị trong thẻ của mọi khung hình.</translation>
</message>
<message>
<source>Report</source>
<translation>Báo cáo</translation>
</message>
<message>
<source>Resemble all references</source>
<translation>Giống mọi tham chiếu</translation>
</message>
<message>
<source>Residual</source>
<translation>Phần dư</translation>
</message>
<message>
<source>Review and hand over</source>
<translation>Duyệt và bàn giao</translation>
</message>
<message>
<source>Review detections</source>
<translation>Duyệt các phát hiện</translation>
</message>
<message>
<source>Review page</source>
<translation>Trang duyệt</translation>
</message>
<message>
<source>Reviewed</source>
<translation>Đã duyệt</translation>
</message>
<message>
<source>Rows</source>
<translation>Số hàng</translation>
</message>
<message>
<source>Save the detections, so that your marks are kept</source>
<translation>Lưu các phát hiện để giữ lại đánh dấu của bạn</translation>
</message>
<message>
<source>Save the waypoints; the brief goes beside them</source>
<translation>Lưu các điểm tọa độ; bản tóm tắt nằm bên cạnh</translation>
</message>
<message>
<source>Scaling</source>
<translation>Chuẩn hóa</translation>
</message>
<message>
<source>Scores</source>
<translation>Điểm số</translation>
</message>
<message>
<source>Search</source>
<translation>Tìm kiếm</translation>
</message>
<message>
<source>Search a flight</source>
<translation>Tìm trong một chuyến bay</translation>
</message>
<message>
<source>Search of {name}</source>
<translation>Tìm kiếm trong {name}</translation>
</message>
<message>
<source>Seconds of fitting</source>
<translation>Số giây khớp mô hình</translation>
</message>
<message>
<source>Seconds of scoring</source>
<translation>Số giây tính điểm</translation>
</message>
<message>
<source>Seen</source>
<translation>Đã quan sát</translation>
</message>
<message>
<source>Share</source>
<translation>Tỷ lệ</translation>
</message>
<message>
<source>Share found with at most {count} false alarms</source>
<translation>Tỷ lệ tìm thấy với tối đa {count} báo động giả</translation>
</message>
<message>
<source>Share of motion</source>
<translation>Tỷ trọng chuyển động</translation>
</message>
<message>
<source>Share of target pixels found</source>
<translation>Tỉ lệ điểm ảnh mục tiêu tìm được</translation>
</message>
<message>
<source>Share of targets found</source>
<translation>Tỷ lệ mục tiêu tìm thấy</translation>
</message>
<message>
<source>Share of the cluster's weight</source>
<translation>Tỉ lệ trong trọng số của cụm</translation>
</message>
<message>
<source>Show</source>
<translation>Hiển thị</translation>
</message>
<message>
<source>Shows why a feature has its rank.</source>
<translation>Cho thấy vì sao đối tượng có thứ hạng đó.</translation>
</message>
<message>
<source>Side of the square around a keypoint. 0 takes twice the target size, or else the keypoint's scale.</source>
<translation>Cạnh hình vuông quanh điểm đặc trưng. 0 lấy gấp đôi kích thước mục tiêu, hoặc theo tỷ lệ của điểm đặc trưng.</translation>
</message>
<message>
<source>Sightings {value}</source>
<translation>Số lần thấy {value}</translation>
</message>
<message>
<source>Silhouette</source>
<translation>Hệ số bóng</translation>
</message>
<message>
<source>Silhouette (higher is better)</source>
<translation>Hệ số bóng (cao là tốt)</translation>
</message>
<message>
<source>Similar pairs</source>
<translation>Các cặp tương tự</translation>
</message>
<message>
<source>Similarity</source>
<translation>Độ tương tự</translation>
</message>
<message>
<source>Small infrared targets (Kk-NN)</source>
<translation>Mục tiêu hồng ngoại nhỏ (Kk-NN)</translation>
</message>
<message>
<source>Smallest object</source>
<translation>Đối tượng nhỏ nhất</translation>
</message>
<message>
<source>Softness</source>
<translation>Độ mềm</translation>
</message>
<message>
<source>Spectral angle</source>
<translation>Góc phổ</translation>
</message>
<message>
<source>Spectrum</source>
<translation>Phổ</translation>
</message>
<message>
<source>Square root</source>
<translation>Căn bậc hai</translation>
</message>
<message>
<source>Stacked bands</source>
<translation>Các kênh đã ghép</translation>
</message>
<message>
<source>Start</source>
<translation>Khởi tạo</translation>
</message>
<message>
<source>Start here for land cover: a particle swarm seeks the clearest classes, and finds small ones too.</source>
<translation>Bắt đầu ở đây cho lớp phủ đất: bầy hạt tìm các lớp rõ nhất, và tìm được cả lớp nhỏ.</translation>
</message>
<message>
<source>Start here with a drone's photos or videos: gives one ranked list of places to walk to, people first.
Colour and thermal frames are placed on the ground by their overlap, GPS and tags. The field 'placed' says ground, camera (only the drone's position is known) or none. A stopped search resumes where it was.</source>
<translation>Bắt đầu ở đây với ảnh hoặc video của drone: cho một danh sách xếp hạng các nơi cần đến, ưu tiên người.
Khung hình màu và nhiệt được đặt lên mặt đất theo phần chồng lấn, GPS và thẻ. Trường 'placed' ghi ground, camera (chỉ biết vị trí drone) hoặc none. Lần tìm bị dừng sẽ tiếp tục từ chỗ đã dừng.</translation>
</message>
<message>
<source>Start here: finds what does not belong in a colour, thermal, multispectral or hyperspectral image.
A place scores high if it is unlike its surroundings and rare in the scene, at any size from 1 to about 150 pixels. Ordinary ground scores near 1, and 5 is a clear anomaly. Review the detections in rank order.</source>
<translation>Bắt đầu ở đây: tìm những gì lạc lõng trong ảnh màu, nhiệt, đa phổ hoặc siêu phổ.
Một vị trí có điểm cao nếu khác xung quanh và hiếm trong cảnh, ở mọi kích thước từ 1 đến khoảng 150 điểm ảnh. Mặt đất bình thường có điểm gần 1, và 5 là bất thường rõ. Hãy duyệt các phát hiện theo thứ hạng.</translation>
</message>
<message>
<source>Step (pixels)</source>
<translation>Bước (điểm ảnh)</translation>
</message>
<message>
<source>Subfolders are searched too. Nothing is written there.</source>
<translation>Thư mục con cũng được tìm. Không có gì được ghi vào đó.</translation>
</message>
<message>
<source>Such as: red jacket, blue jeans, #1e50c8. Objects of these colours come sooner; nothing is hidden.</source>
<translation>Bằng tiếng Anh, ví dụ: red jacket, blue jeans, #1e50c8. Đối tượng có các màu này đến sớm hơn; không gì bị ẩn.</translation>
</message>
<message>
<source>Swarm co-clustering (MHFCoC)</source>
<translation>Đồng phân cụm bầy đàn (MHFCoC)</translation>
</message>
<message>
<source>Table or layer</source>
<translation>Bảng hoặc lớp</translation>
</message>
<message>
<source>Take the mean score instead of the best.</source>
<translation>Lấy điểm trung bình thay vì điểm tốt nhất.</translation>
</message>
<message>
<source>Take-off elevation</source>
<translation>Độ cao điểm cất cánh</translation>
</message>
<message>
<source>Target size (metres)</source>
<translation>Kích thước mục tiêu (mét)</translation>
</message>
<message>
<source>Target size (pixels)</source>
<translation>Kích thước mục tiêu (điểm ảnh)</translation>
</message>
<message>
<source>Targets</source>
<translation>Mục tiêu</translation>
</message>
<message>
<source>Targets are</source>
<translation>Mục tiêu là</translation>
</message>
<message>
<source>Targets found, by objects</source>
<translation>Mục tiêu tìm được, theo đối tượng</translation>
</message>
<message>
<source>The .zip, .tar or .tar.gz, the unpacked folder, or any one file in it.</source>
<translation>Tệp .zip, .tar hoặc .tar.gz, thư mục đã giải nén, hoặc một tệp bất kỳ trong đó.</translation>
</message>
<message>
<source>The DEM has no elevation under the first frame. Give the take-off elevation, or another DEM.</source>
<translation>DEM không có độ cao dưới khung hình đầu tiên. Hãy cho độ cao cất cánh, hoặc DEM khác.</translation>
</message>
<message>
<source>The GPU has too little memory. The same result is computed on the processor.</source>
<translation>GPU không đủ bộ nhớ. Kết quả tương tự được tính trên bộ xử lý.</translation>
</message>
<message>
<source>The JSON file that a clustering tool saved.</source>
<translation>Tệp JSON do một công cụ phân cụm lưu.</translation>
</message>
<message>
<source>The address of a cluster that has this plugin's engine and sees the same folder.</source>
<translation>Địa chỉ cụm máy có lõi tính toán của plugin này và thấy cùng thư mục.</translation>
</message>
<message>
<source>The area covers nothing of what the flight saw.</source>
<translation>Vùng không bao phủ gì mà chuyến bay đã thấy.</translation>
</message>
<message>
<source>The band that holds the scores.</source>
<translation>Kênh chứa điểm số.</translation>
</message>
<message>
<source>The best this many are kept.</source>
<translation>Giữ lại ngần này kết quả tốt nhất.</translation>
</message>
<message>
<source>The best windows, ranked.</source>
<translation>Các cửa sổ tốt nhất, có xếp hạng.</translation>
</message>
<message>
<source>The brief is a PDF. Give it a name that ends in .pdf.</source>
<translation>Bản tóm tắt là tệp PDF. Hãy đặt tên kết thúc bằng .pdf.</translation>
</message>
<message>
<source>The cache is full or cannot be written, so this search cannot be resumed.</source>
<translation>Bộ nhớ đệm đã đầy hoặc không ghi được, nên không thể tiếp tục lại lần tìm này.</translation>
</message>
<message>
<source>The class {name} has {now:.0%} of the data here, and had {before:.0%} where it was fitted.</source>
<translation>Lớp {name} chiếm {now:.0%} dữ liệu ở đây, và đã chiếm {before:.0%} ở nơi khớp mô hình.</translation>
</message>
<message>
<source>The cluster has no workers yet. Waiting for one.</source>
<translation>Cụm máy chưa có máy tính toán nào. Đang chờ.</translation>
</message>
<message>
<source>The detections have no pictures to compare. A search saves them in a GeoPackage.</source>
<translation>Các phát hiện không có ảnh để so sánh. Lần tìm kiếm lưu ảnh trong GeoPackage.</translation>
</message>
<message>
<source>The exact density of such values is limited to {most:,} pixels, and this image has {count:,}. Set the reference sample (20000 is plenty), or leave the bandwidth automatic.</source>
<translation>Mật độ chính xác cho loại giá trị này giới hạn ở {most:,} điểm ảnh, còn ảnh này có {count:,}. Hãy đặt mẫu tham chiếu (20000 là đủ), hoặc để độ rộng dải tự động.</translation>
</message>
<message>
<source>The exact density will take about {minutes:.1f} minutes.</source>
<translation>Mật độ chính xác sẽ mất khoảng {minutes:.1f} phút.</translation>
</message>
<message>
<source>The exact density would take about {hours:.1f} hours. Set the reference sample (20000 is plenty), or leave the bandwidth automatic.</source>
<translation>Mật độ chính xác sẽ mất khoảng {hours:.1f} giờ. Hãy đặt mẫu tham chiếu (20000 là đủ), hoặc để độ rộng dải tự động.</translation>
</message>
<message>
<source>The features that remain, with their global weights.</source>
<translation>Các đặc trưng còn lại, kèm trọng số toàn cục.</translation>
</message>
<message>
<source>The field that holds each row's cluster.</source>
<translation>Trường chứa cụm của mỗi hàng.</translation>
</message>
<message>
<source>The figures and curves.</source>
<translation>Các số liệu và đường cong.</translation>
</message>
<message>
<source>The file holds more than {most} spectra. Name one of them.</source>
<translation>Tệp chứa hơn {most} phổ. Hãy nêu tên một phổ.</translation>
</message>
<message>
<source>The file lacks its last bytes, so its last {count} rows are left out.</source>
<translation>Tệp thiếu các byte cuối, nên {count} hàng cuối bị bỏ qua.</translation>
</message>
<message>
<source>The folder cannot be read: {cause}</source>
<translation>Không đọc được thư mục: {cause}</translation>
</message>
<message>
<source>The folder holds only results of this toolbox.</source>
<translation>Thư mục chỉ chứa kết quả của bộ công cụ này.</translation>
</message>
<message>
<source>The format of {path} cannot hold {kind} values unchanged. Use .tif.</source>
<translation>Định dạng của {path} không giữ nguyên được giá trị {kind}. Hãy dùng .tif.</translation>
</message>
<message>
<source>The ground that each frame covered.</source>
<translation>Phần mặt đất mà mỗi khung hình bao phủ.</translation>
</message>
<message>
<source>The hypercube counts pixels within half a bandwidth in every band.</source>
<translation>Siêu lập phương đếm các điểm ảnh cách không quá nửa độ rộng dải ở mọi kênh.</translation>
</message>
<message>
<source>The image has no colours, so none is favoured.</source>
<translation>Ảnh không có màu, nên không màu nào được ưu tiên.</translation>
</message>
<message>
<source>The image has no keypoints, so every pixel is scored.</source>
<translation>Ảnh không có điểm đặc trưng nên mọi điểm ảnh đều được chấm điểm.</translation>
</message>
<message>
<source>The image less its predicted background.</source>
<translation>Ảnh trừ đi nền dự đoán.</translation>
</message>
<message>
<source>The images differ in their bands or data type, so they cannot be compared.</source>
<translation>Các ảnh khác nhau về kênh hoặc kiểu dữ liệu nên không so sánh được.</translation>
</message>
<message>
<source>The input with score, rank and odd_fields.</source>
<translation>Đầu vào kèm score, rank và odd_fields.</translation>
</message>
<message>
<source>The input with similarity and rank.</source>
<translation>Đầu vào kèm độ tương tự và thứ hạng.</translation>
</message>
<message>
<source>The known classes must be 1 to {most} distinct values that meet the labels.</source>
<translation>Các lớp đã biết phải có từ 1 đến {most} giá trị khác nhau và chồng lên các nhãn.</translation>
</message>
<message>
<source>The labels are the classes' own codes</source>
<translation>Nhãn chính là mã của các lớp</translation>
</message>
<message>
<source>The largest count that SACT tries. 0 is 12 for rasters, 60 for tables.</source>
<translation>Số cụm lớn nhất mà SACT thử. 0 là 12 cho raster, 60 cho bảng.</translation>
</message>
<message>
<source>The last row is a total. Remove it, or it would count as data.</source>
<translation>Hàng cuối là hàng tổng. Hãy xóa nó, nếu không nó sẽ bị tính là dữ liệu.</translation>
</message>
<message>
<source>The layer of the search that the pages came from.</source>
<translation>Lớp của lần tìm kiếm đã tạo ra các trang.</translation>
</message>
<message>
<source>The marks cannot be saved in {name}: {cause}</source>
<translation>Không thể lưu đánh dấu vào {name}: {cause}</translation>
</message>
<message>
<source>The model has format version {version}. Update the plugin to open it.</source>
<translation>Mô hình có phiên bản định dạng {version}. Hãy cập nhật plugin để mở.</translation>
</message>
<message>
<source>The model is for a raster of {wanted} bands, and this has {count}.</source>
<translation>Mô hình dành cho raster {wanted} kênh, còn raster này có {count}.</translation>
</message>
<message>
<source>The model is for the bands {wanted}, and these are {names}.</source>
<translation>Mô hình dành cho các kênh {wanted}, còn đây là {names}.</translation>
</message>
<message>
<source>The model may not fit these data: the season, the light or the sensor may differ.</source>
<translation>Mô hình có thể không phù hợp với dữ liệu này: mùa, ánh sáng hoặc cảm biến có thể khác.</translation>
</message>
<message>
<source>The network in {path} is damaged. Install it again, or turn its use off.</source>
<translation>Mạng trong {path} bị hỏng. Hãy cài lại, hoặc tắt việc dùng nó.</translation>
</message>
<message>
<source>The network is installed in {path}.</source>
<translation>Mạng đã được cài trong {path}.</translation>
</message>
<message>
<source>The output holds reviewed detections that cannot stay in it. Choose another name.</source>
<translation>Đầu ra chứa các phát hiện đã duyệt mà không thể giữ lại. Hãy chọn tên khác.</translation>
</message>
<message>
<source>The output must be a .vrt file.</source>
<translation>Kết quả phải là tệp .vrt.</translation>
</message>
<message>
<source>The output would replace its input, {path}. Choose another name.</source>
<translation>Kết quả sẽ ghi đè đầu vào {path}. Hãy chọn tên khác.</translation>
</message>
<message>
<source>The pictures corrected the heading of {count} frames.</source>
<translation>Các ảnh đã sửa hướng của {count} khung hình.</translation>
</message>
<message>
<source>The reference has no value in any field that is compared.</source>
<translation>Tham chiếu không có giá trị ở trường nào được so sánh.</translation>
</message>
<message>
<source>The row {cells} may be a header or data. Start the table with names that are words.</source>
<translation>Hàng {cells} có thể là tiêu đề hoặc dữ liệu. Hãy mở đầu bảng bằng các tên là chữ.</translation>
</message>
<message>
<source>The rows with their cluster, numbered from 1 by size.</source>
<translation>Các hàng kèm cụm của chúng, đánh số từ 1 theo kích thước.</translation>
</message>
<message>
<source>The same detections, with new ranks for the unreviewed.</source>
<translation>Vẫn các phát hiện đó, với hạng mới cho phần chưa duyệt.</translation>
</message>
<message>
<source>The same seed gives the same result.</source>
<translation>Cùng hạt giống cho cùng kết quả.</translation>
</message>
<message>
<source>The silhouette peaks at {peak}, but in imagery that parts only the coarsest covers, such as water and land. So more classes are preferred while they form patches, as the weighted curve shows.</source>
<translation>Hệ số silhouette cao nhất tại {peak}, nhưng trên ảnh điều đó chỉ tách các lớp phủ thô nhất, như nước và đất. Vì vậy nhiều lớp hơn được ưu tiên khi chúng còn tạo thành mảng, như đường có trọng số cho thấy.</translation>
</message>
<message>
<source>The smallest object is larger than the largest.</source>
<translation>Đối tượng nhỏ nhất lại lớn hơn đối tượng lớn nhất.</translation>
</message>
<message>
<source>The spectrum covers fewer than two of the image's bands.</source>
<translation>Phổ bao phủ ít hơn hai kênh của ảnh.</translation>
</message>
<message>
<source>The spectrum has {values} values and the image {bands} bands. To resample it, both need wavelengths.</source>
<translation>Phổ có {values} giá trị và ảnh có {bands} kênh. Để lấy mẫu lại, cả hai cần có bước sóng.</translation>
</message>
<message>
<source>The spectrum is multiplied by {factor:g}, to be in the image's units.</source>
<translation>Phổ được nhân với {factor:g} để theo đơn vị của ảnh.</translation>
</message>
<message>
<source>The swarm then runs there, as published. A single run is faster without.</source>
<translation>Khi đó bầy đàn chạy trên GPU như đã công bố. Một lần chạy đơn lẻ sẽ nhanh hơn nếu không dùng.</translation>
</message>
<message>
<source>The table has more than {most:,} cells. Use a part of it.</source>
<translation>Bảng có hơn {most:,} ô. Hãy dùng một phần.</translation>
</message>
<message>
<source>The table has no box for {name}. Give the image's name.</source>
<translation>Bảng không có hộp nào cho {name}. Hãy cho tên ảnh.</translation>
</message>
<message>
<source>The take-off elevation is taken as {metres:.1f} m, that of the ground under the first frame.</source>
<translation>Độ cao cất cánh được lấy là {metres:.1f} m, bằng mặt đất dưới khung hình đầu tiên.</translation>
</message>
<message>
<source>The truth marks every pixel, so there is no background to compare with.</source>
<translation>Dữ liệu thực đánh dấu mọi điểm ảnh nên không có nền để so sánh.</translation>
</message>
<message>
<source>The truth marks more than {most:,} pixels.</source>
<translation>Dữ liệu thực đánh dấu hơn {most:,} điểm ảnh.</translation>
</message>
<message>
<source>The truth marks no valid pixel of the scores. Check that the two overlap.</source>
<translation>Dữ liệu thực không đánh dấu điểm ảnh hợp lệ nào của điểm số. Hãy kiểm tra chúng có chồng nhau không.</translation>
</message>
<message>
<source>The two fuzzifiers bound each membership.</source>
<translation>Hai hệ số mờ giới hạn mỗi độ thuộc.</translation>
</message>
<message>
<source>The two images cannot be laid over each other. Georeference both.</source>
<translation>Không thể chồng hai ảnh lên nhau. Hãy gán tọa độ cho cả hai.</translation>
</message>
<message>
<source>The two images show no common ground.</source>
<translation>Hai ảnh không có phần mặt đất chung.</translation>
</message>
<message>
<source>The values are in other units than the model's: {name} runs from {least:.4g} to {most:.4g}, and in the model from {low:.4g} to {high:.4g}.</source>
<translation>Giá trị có đơn vị khác mô hình: {name} từ {least:.4g} đến {most:.4g}, còn trong mô hình từ {low:.4g} đến {high:.4g}.</translation>
</message>
<message>
<source>The video cannot be opened. It is cut short, or its format is not known.</source>
<translation>Không mở được video. Nó bị cắt cụt, hoặc định dạng không được biết.</translation>
</message>
<message>
<source>The video is broken at {time}.</source>
<translation>Video bị hỏng tại {time}.</translation>
</message>
<message>
<source>The widest interval among the memberships.</source>
<translation>Khoảng rộng nhất trong các độ thuộc.</translation>
</message>
<message>
<source>The window must be wider than twice the target, and at most {most}.</source>
<translation>Cửa sổ phải rộng hơn hai lần mục tiêu, và tối đa {most}.</translation>
</message>
<message>
<source>The window's side must be odd, from 3 to {most}.</source>
<translation>Cạnh cửa sổ phải là số lẻ, từ 3 đến {most}.</translation>
</message>
<message>
<source>There are no clusters: the data part no better than uniform noise does.</source>
<translation>Không có cụm: dữ liệu phân tách không tốt hơn nhiễu đều.</translation>
</message>
<message>
<source>There is no cluster {number}; the model has {count}.</source>
<translation>Không có cụm {number}; mô hình có {count}.</translation>
</message>
<message>
<source>There is no field {name}. QGIS reads these fields: {names}.</source>
<translation>Không có trường {name}. QGIS đọc được các trường: {names}.</translation>
</message>
<message>
<source>There is no spectrum {name}. The file has: {names}</source>
<translation>Không có phổ {name}. Tệp có: {names}</translation>
</message>
<message>
<source>There is not enough memory. Close other programs, or choose a smaller area.</source>
<translation>Không đủ bộ nhớ. Hãy đóng các chương trình khác, hoặc chọn vùng nhỏ hơn.</translation>
</message>
<message>
<source>This browser keeps no marks. Export them before you close the page.</source>
<translation>Trình duyệt này không giữ đánh dấu. Hãy xuất chúng trước khi đóng trang.</translation>
</message>
<message>
<source>This is no layer of detections: it lacks the fields rank, status, note, px and py.</source>
<translation>Đây không phải lớp phát hiện: nó thiếu các trường rank, status, note, px và py.</translation>
</message>
<message>
<source>This is not a cluster model, or it is damaged ({cause}).</source>
<translation>Đây không phải mô hình cụm, hoặc tệp đã hỏng ({cause}).</translation>
</message>
<message>
<source>This is not the network, or it is damaged. Download it again from {url}</source>
<translation>Đây không phải mạng đó, hoặc nó bị hỏng. Hãy tải lại từ {url}</translation>
</message>
<message>
<source>This is the drone's position, not the object's.</source>
<translation>Đây là vị trí của drone, không phải của đối tượng.</translation>
</message>
<message>
<source>This job needs {size:.1f} GB of temporary space in {folder}. Free some, point TMPDIR to a larger disk, or choose a smaller area.</source>
<translation>Việc này cần {size:.1f} GB chỗ tạm trong {folder}. Hãy giải phóng bớt, trỏ TMPDIR tới ổ lớn hơn, hoặc chọn vùng nhỏ hơn.</translation>
</message>
<message>
<source>This mark belongs to no detection of the layer: {mark}</source>
<translation>Đánh dấu này không thuộc phát hiện nào của lớp: {mark}</translation>
</message>
<message>
<source>This tool finds targets up to {most} pixels wide.</source>
<translation>Công cụ này tìm mục tiêu rộng tối đa {most} điểm ảnh.</translation>
</message>
<message>
<source>This tool needs a Python package that is missing or broken: {causes}. Install it with the command below (on Windows, in the OSGeo4W Shell), then restart QGIS.
{command}</source>
<translation>Công cụ này cần một gói Python đang thiếu hoặc hỏng: {causes}. Hãy cài bằng lệnh dưới đây (trên Windows, trong OSGeo4W Shell), rồi khởi động lại QGIS.
{command}</translation>
</message>
<message>
<source>Those most like the confirmed come next.</source>
<translation>Những cái giống phần đã xác nhận nhất sẽ đến tiếp theo.</translation>
</message>
<message>
<source>Threshold</source>
<translation>Ngưỡng</translation>
</message>
<message>
<source>Threshold of the mask</source>
<translation>Ngưỡng của mặt nạ</translation>
</message>
<message>
<source>To search a folder, give an example image, or detections made in its frames.</source>
<translation>Để tìm trong thư mục, hãy cho một ảnh mẫu, hoặc các phát hiện từ khung hình của thư mục đó.</translation>
</message>
<message>
<source>Tolerance</source>
<translation>Dung sai</translation>
</message>
<message>
<source>Top-hat</source>
<translation>Top-hat</translation>
</message>
<message>
<source>Triangular</source>
<translation>Tam giác</translation>
</message>
<message>
<source>Triweight</source>
<translation>Triweight</translation>
</message>
<message>
<source>Two outputs have the same file, {path}. Give each its own.</source>
<translation>Hai kết quả dùng cùng tệp {path}. Hãy cho mỗi kết quả một tệp riêng.</translation>
</message>
<message>
<source>Uncertainty</source>
<translation>Độ không chắc chắn</translation>
</message>
<message>
<source>Undo</source>
<translation>Hoàn tác</translation>
</message>
<message>
<source>Uniform noise</source>
<translation>Nhiễu đều</translation>
</message>
<message>
<source>Unit length</source>
<translation>Độ dài đơn vị</translation>
</message>
<message>
<source>Unless both are georeferenced, their content aligns them.</source>
<translation>Trừ khi cả hai đều có tọa độ, chúng được căn theo nội dung.</translation>
</message>
<message>
<source>Unmark</source>
<translation>Bỏ đánh dấu</translation>
</message>
<message>
<source>Unreviewed</source>
<translation>Chưa duyệt</translation>
</message>
<message>
<source>Unset, any of the file's spectra is sought.</source>
<translation>Nếu bỏ trống, tìm bất kỳ phổ nào trong tệp.</translation>
</message>
<message>
<source>Unset, it follows from the scores.</source>
<translation>Nếu bỏ trống, suy ra từ lớp điểm.</translation>
</message>
<message>
<source>Upper fuzzifier</source>
<translation>Hệ số mờ trên</translation>
</message>
<message>
<source>Use the GPU</source>
<translation>Dùng GPU</translation>
</message>
<message>
<source>Use the network</source>
<translation>Dùng mạng</translation>
</message>
<message>
<source>User's accuracy</source>
<translation>Độ chính xác của người dùng</translation>
</message>
<message>
<source>Validity, on the scaled sample</source>
<translation>Chỉ số đánh giá, trên mẫu đã chuẩn hóa</translation>
</message>
<message>
<source>Vanished</source>
<translation>Biến mất</translation>
</message>
<message>
<source>Warnings</source>
<translation>Cảnh báo</translation>
</message>
<message>
<source>Warnings of the search: {count}</source>
<translation>Cảnh báo của lần tìm kiếm: {count}</translation>
</message>
<message>
<source>Waypoints</source>
<translation>Điểm tọa độ</translation>
</message>
<message>
<source>Waypoints are written as .gpx, .kml or .geojson.</source>
<translation>Điểm tọa độ được ghi dưới dạng .gpx, .kml hoặc .geojson.</translation>
</message>
<message>
<source>Weight temperature (Tv)</source>
<translation>Nhiệt độ của trọng số (Tv)</translation>
</message>
<message>
<source>Weighted by count</source>
<translation>Có trọng số theo số cụm</translation>
</message>
<message>
<source>Weights</source>
<translation>Trọng số</translation>
</message>
<message>
<source>What the swarm seeks.</source>
<translation>Điều mà bầy hạt tìm kiếm.</translation>
</message>
<message>
<source>What to resemble: a selection, or a layer with the same fields.</source>
<translation>Thứ cần giống: các đối tượng đang chọn, hoặc lớp có cùng các trường.</translation>
</message>
<message>
<source>What was to be searched, to show the gaps.</source>
<translation>Phần cần tìm kiếm, để thấy các chỗ trống.</translation>
</message>
<message>
<source>Where is {name}?</source>
<translation>{name} ở đâu?</translation>
</message>
<message>
<source>Where the first centres come from when the count is given.</source>
<translation>Nguồn của các tâm ban đầu khi đã cho số cụm.</translation>
</message>
<message>
<source>Whole frame</source>
<translation>Cả khung hình</translation>
</message>
<message>
<source>Wider</source>
<translation>Rộng hơn</translation>
</message>
<message>
<source>Window (pixels)</source>
<translation>Cửa sổ (điểm ảnh)</translation>
</message>
<message>
<source>Windows that touch an example are no matches.</source>
<translation>Cửa sổ chạm vào mẫu không được tính là khớp.</translation>
</message>
<message>
<source>With its subfolders, or the path of one video, photo or orthomosaic. Nothing is written there.</source>
<translation>Gồm cả thư mục con, hoặc đường dẫn của một video, ảnh hay ảnh trực giao. Không ghi gì vào đó.</translation>
</message>
<message>
<source>With no known classes, the labelling is judged by the values alone. Its silhouette is {value:.2f}.</source>
<translation>Không có lớp đã biết, nên cách gán nhãn chỉ được đánh giá theo giá trị. Hệ số silhouette là {value:.2f}.</translation>
</message>
<message>
<source>With people first, every fourth place still goes to the oddest thing.</source>
<translation>Khi ưu tiên người, cứ bốn vị trí vẫn có một dành cho thứ lạ nhất.</translation>
</message>
<message>
<source>Within {metres:g} m.</source>
<translation>Trong vòng {metres:g} m.</translation>
</message>
<message>
<source>Without it, the ground is level with the take-off point.</source>
<translation>Nếu không có, mặt đất được coi là ngang với điểm cất cánh.</translation>
</message>
<message>
<source>Written</source>
<translation>Lập lúc</translation>
</message>
<message>
<source>Xie-Beni index (lower is better)</source>
<translation>Chỉ số Xie-Beni (thấp là tốt)</translation>
</message>
<message>
<source>a GPS position</source>
<translation>vị trí GPS</translation>
</message>
<message>
<source>a band file is broken or lies in another CRS.</source>
<translation>một tệp kênh bị hỏng hoặc thuộc hệ tọa độ khác.</translation>
</message>
<message>
<source>a frame is broken.</source>
<translation>một khung hình bị hỏng.</translation>
</message>
<message>
<source>a label</source>
<translation>nhãn</translation>
</message>
<message>
<source>a row is cut short.</source>
<translation>một hàng bị cắt cụt.</translation>
</message>
<message>
<source>a view that meets the ground</source>
<translation>hướng nhìn chạm mặt đất</translation>
</message>
<message>
<source>all its bands are marked bad or are quality layers. Choose the bands to use.</source>
<translation>mọi kênh đều bị đánh dấu hỏng hoặc là lớp chất lượng. Hãy chọn kênh cần dùng.</translation>
</message>
<message>
<source>an identifier</source>
<translation>mã định danh</translation>
</message>
<message>
<source>anomaly,outlier,density,infrared,hyperspectral</source>
<translation>bất thường,ngoại lai,mật độ,hồng ngoại,siêu phổ</translation>
</message>
<message>
<source>anomaly,rescue,drone,person,target,thermal,hyperspectral</source>
<translation>bất thường,cứu nạn,drone,người,mục tiêu,nhiệt,siêu phổ</translation>
</message>
<message>
<source>dates</source>
<translation>ngày</translation>
</message>
<message>
<source>empty</source>
<translation>trống</translation>
</message>
<message>
<source>fuzzy,classification,unsupervised,attributes</source>
<translation>mờ,phân loại,không giám sát,thuộc tính</translation>
</message>
<message>
<source>fuzzy,classification,unsupervised,land cover</source>
<translation>mờ,phân loại,không giám sát,lớp phủ đất</translation>
</message>
<message>
<source>it has more than {most:,} pixels. Choose a smaller area.</source>
<translation>tệp có hơn {most:,} điểm ảnh. Hãy chọn vùng nhỏ hơn.</translation>
</message>
<message>
<source>it has no two readable frames of 30 pixels or more.</source>
<translation>không có hai khung hình đọc được từ 30 điểm ảnh trở lên.</translation>
</message>
<message>
<source>it has {count} bands; choose at most {most}.</source>
<translation>tệp có {count} kênh; hãy chọn tối đa {most}.</translation>
</message>
<message>
<source>it holds no spectrum.</source>
<translation>nó không chứa phổ nào.</translation>
</message>
<message>
<source>it holds other layers: {names}. Choose another name.</source>
<translation>nó chứa các lớp khác: {names}. Hãy chọn tên khác.</translation>
</message>
<message>
<source>it holds several rasters; choose one of them: {names}</source>
<translation>tệp chứa nhiều raster; hãy chọn một: {names}</translation>
</message>
<message>
<source>it is a folder.</source>
<translation>đó là một thư mục.</translation>
</message>
<message>
<source>it is an image, and no spectral library.</source>
<translation>nó là ảnh, không phải thư viện phổ.</translation>
</message>
<message>
<source>it is larger than {most} MB.</source>
<translation>nó lớn hơn {most} MB.</translation>
</message>
<message>
<source>it is no export of a review page.</source>
<translation>nó không phải tệp xuất từ trang duyệt.</translation>
</message>
<message>
<source>it is not UTF-8. Save it as CSV UTF-8.</source>
<translation>nó không phải UTF-8. Hãy lưu dưới dạng CSV UTF-8.</translation>
</message>
<message>
<source>it is not a folder.</source>
<translation>đó không phải thư mục.</translation>
</message>
<message>
<source>it is not a raster.</source>
<translation>đó không phải raster.</translation>
</message>
<message>
<source>it is open. Remove its layer from the project, or choose another name.</source>
<translation>tệp đang mở. Hãy gỡ lớp khỏi dự án, hoặc chọn tên khác.</translation>
</message>
<message>
<source>it is read-only. Save it as a GeoPackage.</source>
<translation>nó chỉ đọc. Hãy lưu thành GeoPackage.</translation>
</message>
<message>
<source>it is write-protected.</source>
<translation>tệp được chống ghi.</translation>
</message>
<message>
<source>it lacks {name}.</source>
<translation>nó thiếu {name}.</translation>
</message>
<message>
<source>it would share {name} with another layer.</source>
<translation>nó sẽ dùng chung {name} với một lớp khác.</translation>
</message>
<message>
<source>its extension names no vector format that keeps fields. Use .gpkg.</source>
<translation>phần mở rộng không phải định dạng vector giữ được các trường. Hãy dùng .gpkg.</translation>
</message>
<message>
<source>its pixels are complex numbers. Convert them to amplitude first.</source>
<translation>điểm ảnh là số phức. Hãy chuyển sang biên độ trước.</translation>
</message>
<message>
<source>k-NN mean</source>
<translation>Trung bình k-NN</translation>
</message>
<message>
<source>macOS does not let this build of QGIS compile code, which this tool needs. Install QGIS from conda-forge instead.</source>
<translation>macOS không cho bản QGIS này biên dịch mã, điều mà công cụ cần. Hãy cài QGIS từ conda-forge.</translation>
</message>
<message>
<source>rescue,review,marks,waypoints,GPX,brief</source>
<translation>cứu nạn,duyệt,đánh dấu,điểm tọa độ,GPX,tóm tắt</translation>
</message>
<message>
<source>satellite,outline,accuracy,ROC,validity</source>
<translation>vệ tinh,đường bao,độ chính xác,ROC,đánh giá</translation>
</message>
<message>
<source>similar,match,rank,retrieval,neighbours</source>
<translation>tương tự,khớp,xếp hạng,truy hồi,láng giềng</translation>
</message>
<message>
<source>subtitles with a GPS position</source>
<translation>phụ đề có vị trí GPS</translation>
</message>
<message>
<source>such a file is only a part of a layer.</source>
<translation>tệp như vậy chỉ là một phần của lớp.</translation>
</message>
<message>
<source>text</source>
<translation>văn bản</translation>
</message>
<message>
<source>the area has no polygon that overlaps the image.</source>
<translation>vùng không có đa giác nào chồng lên ảnh.</translation>
</message>
<message>
<source>the camera's pitch</source>
<translation>góc chúc của máy ảnh</translation>
</message>
<message>
<source>the file is shorter than its header says; it is truncated.</source>
<translation>tệp ngắn hơn phần đầu tệp khai báo; nó đã bị cắt cụt.</translation>
</message>
<message>
<source>the focal length</source>
<translation>tiêu cự</translation>
</message>
<message>
<source>the heading</source>
<translation>hướng</translation>
</message>
<message>
<source>the height over the ground</source>
<translation>độ cao so với mặt đất</translation>
</message>
<message>
<source>there is no band {number}; the bands are 1 to {count}.</source>
<translation>không có kênh {number}; các kênh là từ 1 đến {count}.</translation>
</message>
<message>
<source>{count:,} pixels lack some bands, which are estimated from their others.</source>
<translation>{count:,} điểm ảnh thiếu một số kênh, được ước lượng từ các kênh còn lại.</translation>
</message>
<message>
<source>{count} bands lie outside the spectrum, and are left out.</source>
<translation>{count} kênh nằm ngoài phổ và bị bỏ qua.</translation>
</message>
<message>
<source>{count} clusters cannot be made from {distinct} distinct samples.</source>
<translation>Không thể tạo {count} cụm từ {distinct} mẫu khác nhau.</translation>
</message>
<message>
<source>{count} frames cannot be laid on the ground, such as {names}. They lack {missing}.</source>
<translation>{count} khung hình không thể đặt lên mặt đất, như {names}. Chúng thiếu {missing}.</translation>
</message>
<message>
<source>{count} frames were searched before, and are not redone.</source>
<translation>{count} khung hình đã được tìm trước đó và không làm lại.</translation>
</message>
<message>
<source>{count} more files were not searched.</source>
<translation>Còn {count} tệp khác chưa được tìm.</translation>
</message>
<message>
<source>{count} of {total} detections are not placed on the ground. They have the drone's position, or none.</source>
<translation>{count} trong {total} phát hiện không được đặt lên mặt đất. Chúng có vị trí của drone, hoặc không có.</translation>
</message>
<message>
<source>{count} of {total} frames are aligned by their pictures.</source>
<translation>{count} trong {total} khung hình được căn theo ảnh của chúng.</translation>
</message>
<message>
<source>{count} reviewed detections keep their marks. {missed} of them were not found again, and come last.</source>
<translation>{count} phát hiện đã duyệt giữ nguyên đánh dấu. {missed} trong số đó không được tìm thấy lại và xếp cuối.</translation>
</message>
<message>
<source>{count} spots stay at one pixel while the ground moves, and rank lower.</source>
<translation>{count} đốm đứng yên tại một điểm ảnh khi mặt đất di chuyển, và được xếp thấp hơn.</translation>
</message>
<message>
<source>{count} waypoints are in {points}, and the brief is {brief}.</source>
<translation>{count} điểm tọa độ nằm trong {points}, và bản tóm tắt là {brief}.</translation>
</message>
<message>
<source>{done} of {total} detections: {confirmed} confirmed, {rejected} rejected</source>
<translation>{done} trong {total} phát hiện: {confirmed} xác nhận, {rejected} loại</translation>
</message>
<message>
<source>{entry} names no colour. Use a hex value such as #1e50c8, or one of: {names}.</source>
<translation>{entry} không nêu màu nào. Hãy dùng giá trị hex như #1e50c8, hoặc một trong: {names}.</translation>
</message>
<message>
<source>{id} DRONE POS</source>
<translation>{id} VI TRI DRONE</translation>
</message>
<message>
<source>{id} has only the drone's position.</source>
<translation>{id} chỉ có vị trí của drone.</translation>
</message>
<message>
<source>{id} is confirmed, but has no position and so no waypoint.</source>
<translation>{id} đã được xác nhận, nhưng không có vị trí nên không có điểm tọa độ.</translation>
</message>
<message>
<source>{id} is no longer in the layer.</source>
<translation>{id} không còn trong lớp.</translation>
</message>
<message>
<source>{label} (logarithmic)</source>
<translation>{label} (logarit)</translation>
</message>
<message>
<source>{method} gives {count} classes. The largest, {name}, has {share:.0%} of the data.</source>
<translation>{method} cho {count} lớp. Lớp lớn nhất, {name}, chiếm {share:.0%} dữ liệu.</translation>
</message>
<message>
<source>{name} has no rows.</source>
<translation>{name} không có hàng nào.</translation>
</message>
<message>
<source>{name} is a map service, not a file of pixel values. Export the part you need as GeoTIFF.</source>
<translation>{name} là dịch vụ bản đồ, không phải tệp giá trị điểm ảnh. Hãy xuất phần cần dùng thành GeoTIFF.</translation>
</message>
<message>
<source>{name} was not searched. {cause}</source>
<translation>{name} chưa được tìm. {cause}</translation>
</message>
<message>
<source>{path} cannot be laid over the image: they differ in size, and one has no georeferencing.</source>
<translation>Không chồng được {path} lên ảnh: chúng khác kích thước và một trong hai không có tham chiếu địa lý.</translation>
</message>
<message>
<source>{path} has several bands, and none is a cloud mask named QA_PIXEL, SCL or HLS Fmask.</source>
<translation>{path} có nhiều kênh, và không kênh nào là mặt nạ mây tên QA_PIXEL, SCL hay HLS Fmask.</translation>
</message>
<message>
<source>{path} holds more than {most:,} files. Choose a subfolder.</source>
<translation>{path} chứa hơn {most:,} tệp. Hãy chọn một thư mục con.</translation>
</message>
<message>
<source>{path} holds no Landsat or Sentinel-2 band files.</source>
<translation>{path} không chứa tệp kênh Landsat hay Sentinel-2 nào.</translation>
</message>
<message>
<source>{path} holds no file of these kinds: {kinds}</source>
<translation>{path} không chứa tệp nào thuộc các loại: {kinds}</translation>
</message>
<message>
<source>{path} holds no video and no subfolder of frames.</source>
<translation>{path} không chứa video hay thư mục con khung hình nào.</translation>
</message>
<message>
<source>{path} holds several scenes. Choose one file of the scene that you want.</source>
<translation>{path} chứa nhiều cảnh. Hãy chọn một tệp của cảnh bạn muốn.</translation>
</message>
<message>
<source>{path} is being edited. Save the edits and stop editing, then run again.</source>
<translation>{path} đang được chỉnh sửa. Hãy lưu và dừng chỉnh sửa, rồi chạy lại.</translation>
</message>
<message>
<source>{path} is no longer the picture that was searched.</source>
<translation>{path} không còn là ảnh đã được tìm kiếm.</translation>
</message>
<message>
<source>{share:.0%} of the values lie outside the range that it was fitted on.</source>
<translation>{share:.0%} giá trị nằm ngoài khoảng đã dùng để khớp mô hình.</translation>
</message>
<message>
<source>{share:.1%} of the image is flat fill of value {value:g}, and is left out.</source>
<translation>{share:.1%} ảnh là vùng lấp phẳng có giá trị {value:g}, và bị bỏ qua.</translation>
</message>
<message>
<source>{status} is no status.</source>
<translation>{status} không phải là trạng thái.</translation>
</message>
<message>
<source>{text} stands among its numbers.</source>
<translation>{text} nằm giữa các số của nó.</translation>
</message>
<message>
<source>{tool} for tables</source>
<translation>{tool} cho bảng</translation>
</message>
<message>
<source>{unreviewed} left, {confirmed} confirmed, {rejected} rejected</source>
<translation>còn {unreviewed}, {confirmed} xác nhận, {rejected} loại</translation>
</message>
<message>
<source>{what} by band</source>
<translation>{what} theo kênh</translation>
</message>
</context>
</TS>
